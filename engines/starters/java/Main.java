// A link4 engine. It plays at random: make it play well by changing chooseMove.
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
     * Returns one of the moves in legal, in less than timeMs milliseconds.
     * You are player state.toMove. To look ahead, call legalMoves, nextState and winner on a state.
     * If the game has a bank of time, timeMs is this move's share: see timeForMove.
     * To debug, use System.err.println: System.out is for the referee.
     */
    static int chooseMove(Link4 state, List<Integer> legal, int timeMs) {
        return legal.get(random.nextInt(legal.size()));
    }

    // ---- Talking to the referee: nothing below needs to change ----------------------------------

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            String message = input.nextLine().replace(" ", "");
            if (message.contains("\"type\":\"start\"")) {
                random = new Random(numberAfter(message, "seed"));
                incrementMs = hasBank(message) ? numberAfter(message, "increment_ms") : 0;
                send("{\"ready\":true}");
            } else if (message.contains("\"type\":\"turn\"")) {
                answerTurn(message);
            }
        }
    }

    static boolean hasBank(String message) {
        return message.contains("\"bank_ms\":");
    }

    /** A bank must last the whole game, so each move gets a share. You may find a better plan. */
    static int timeForMove(String message) {
        int most = numberAfter(message, "time_ms");
        if (!hasBank(message)) {
            return most;
        }
        return Math.min(most, numberAfter(message, "bank_ms") / 20 + incrementMs / 2);
    }

    static void answerTurn(String message) {
        Link4 state = Link4.startState(message);
        for (int move : numbersAfter(message, "history")) {
            state = state.nextState(move);
        }
        List<Integer> legal = numbersAfter(message, "legal");
        int choice = chooseMove(state, legal, timeForMove(message));
        send("{\"move\":" + choice + ",\"ply\":" + numberAfter(message, "ply") + "}");
    }

    static void send(String reply) {
        System.out.println(reply);
        // Without this, the reply could wait in a buffer and never reach the referee.
        System.out.flush();
    }

    // A message is one line of JSON. We need only a few values, so we search for their keys.

    static String textAfter(String message, String key) {
        String label = "\"" + key + "\":";
        return message.substring(message.indexOf(label) + label.length());
    }

    /** 3, from "key":3. */
    static int numberAfter(String message, String key) {
        return Integer.parseInt(textAfter(message, key).split("[,}]", 2)[0]);
    }

    /** [3, 4], from "key":[3,4]. */
    static List<Integer> numbersAfter(String message, String key) {
        String text = textAfter(message, key);
        List<Integer> numbers = new ArrayList<>();
        for (String item : text.substring(1, text.indexOf(']')).split(",")) {
            if (!item.isEmpty()) {
                numbers.add(Integer.parseInt(item));
            }
        }
        return numbers;
    }
}

// paste: Link4.java
