// An engine for link4. It plays at random: make it play well by changing chooseMove.
//
// Test it:  python tester.py java Main.java
// Or:       referee check link4 Main.java

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Scanner;

// The class is not public, so the file may have any name.
class Main {
    static Random random = new Random();
    static int incrementMs;

    // ---- Your part ------------------------------------------------------------------------------

    /**
     * Returns one of the moves in legal, such as "d3" or "4", in less than timeMs milliseconds.
     * state is the position as JSON. You are player number(member(state, "to_move")).
     * If the game has a bank of time, timeMs is this move's share: see timeForMove.
     * To debug, use System.err.println: System.out is for the referee.
     */
    static String chooseMove(String state, List<String> legal, int timeMs) {
        return legal.get(random.nextInt(legal.size()));
    }

    // ---- Talking to the referee: nothing below needs to change ----------------------------------

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            String message = input.nextLine();
            String type = unquoted(member(message, "type"));
            if (type.equals("start")) {
                random = new Random(number(member(message, "seed")));
                incrementMs = hasBank(message) ? number(member(message, "increment_ms")) : 0;
                send("{\"ready\":true}");
            } else if (type.equals("turn")) {
                answerTurn(message);
            }
        }
    }

    static boolean hasBank(String message) {
        return !member(message, "bank_ms").isEmpty();
    }

    /** A bank must last the whole game, so each move gets a share. You may find a better plan. */
    static int timeForMove(String message) {
        int most = number(member(message, "time_ms"));
        if (!hasBank(message)) {
            return most;
        }
        return Math.min(most, number(member(message, "bank_ms")) / 20 + incrementMs / 2);
    }

    static void answerTurn(String message) {
        List<String> asSent = items(member(message, "legal"));
        List<String> legal = new ArrayList<>();
        for (String move : asSent) {
            legal.add(unquoted(move));
        }
        int timeMs = timeForMove(message);
        String choice = chooseMove(member(message, "state"), legal, timeMs);
        String move = asSent.contains(choice) ? choice : "\"" + choice + "\"";
        send("{\"move\":" + move + ",\"ply\":" + member(message, "ply") + "}");
    }

    static void send(String reply) {
        System.out.println(reply);
        // Without this, the reply could wait in a buffer and never reach the referee.
        System.out.flush();
    }

    // ---- Reading JSON: each value is kept as its text -------------------------------------------

    /** The items of a list. For an object, its keys and values by turns. */
    static List<String> items(String list) {
        List<String> items = new ArrayList<>();
        int depth = 0;
        int start = 1;
        boolean inString = false;
        for (int i = 1; i < list.length(); i++) {
            char next = list.charAt(i);
            if (inString && next == '\\') {
                i++;
            } else if (inString || next == '"') {
                inString = inString != (next == '"');
            } else if (depth == 0 && ",:]}".indexOf(next) >= 0) {
                items.add(list.substring(start, i).trim());
                start = i + 1;
            } else if (next == '[' || next == '{') {
                depth++;
            } else if (next == ']' || next == '}') {
                depth--;
            }
        }
        items.remove(""); // of an empty list
        return items;
    }

    /** The value of a key in an object, or "" when there is none. */
    static String member(String object, String key) {
        List<String> items = items(object);
        for (int i = 0; i + 1 < items.size(); i += 2) {
            if (unquoted(items.get(i)).equals(key)) {
                return items.get(i + 1);
            }
        }
        return "";
    }

    static int number(String value) {
        return Integer.parseInt(value);
    }

    static String unquoted(String value) {
        return value.startsWith("\"") ? value.substring(1, value.length() - 1) : value;
    }
}
