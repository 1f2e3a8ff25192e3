import java.util.ArrayList;
import java.util.List;

// paste from here
// ---- The rules of Arithmetical Croquet ----------------------------------------------------------
// A move adds a step of 1 to 8 to your position; the first to land on the goal wins. 10, 20, ...
// are hoops. A player with no legal step passes, which is the move 0.

/** A position. nextState makes a new one, so a search has nothing to undo. */
class Croquet {
    static final int NOT_OVER = -1;
    static final int PASS = 0;

    // In each pair, index 0 is player 1's and index 1 is player 2's.
    int[] position = {0, 0};
    int[] exit = {0, 0}; // the step that leaves the hoop; 0 outside a hoop
    int[] lastStep = {0, 0}; // 0 for a pass, and before the first move
    List<Integer> barred = List.of(); // the steps that the player to move may not play
    int toMove = 1; // 1 or 2
    int goal;

    static Croquet startState(String message) {
        Croquet state = new Croquet();
        state.goal = Main.numberAfter(message, "goal");
        return state;
    }

    /** 1 or 2, or NOT_OVER. There are no draws. */
    int winner() {
        if (position[0] == goal) {
            return 1;
        }
        return position[1] == goal ? 2 : NOT_OVER;
    }

    /** The legal steps, or [PASS] when there is none. Empty once the game is over. */
    List<Integer> legalMoves() {
        List<Integer> legal = new ArrayList<>();
        if (winner() != NOT_OVER) {
            return legal;
        }
        for (int step = 1; step <= 8; step++) {
            if (isLegalStep(step)) {
                legal.add(step);
            }
        }
        if (legal.isEmpty()) {
            legal.add(PASS);
        }
        return legal;
    }

    boolean isLegalStep(int step) {
        int me = toMove - 1;
        if (barred.contains(step) || position[me] + step > goal) {
            return false;
        }
        if (exit[me] != 0) {
            return step == exit[me];
        }
        // Stop short of the next hoop, land in it, or land as far past it as you began before it.
        int toHoop = 10 - position[me] % 10;
        return step <= toHoop || step == 2 * toHoop;
    }

    /** The position after a legal move. */
    Croquet nextState(int move) {
        int me = toMove - 1;
        Croquet next = new Croquet();
        next.position = position.clone();
        next.exit = exit.clone();
        next.lastStep = lastStep.clone();
        next.goal = goal;
        if (move != PASS) {
            next.position[me] += move;
            boolean inHoop = next.position[me] % 10 == 0 && next.position[me] < goal;
            next.exit[me] = inHoop ? move : 0;
        }
        next.lastStep[me] = move;
        next.barred = barredBy(move);
        next.toMove = 3 - toMove;
        return next;
    }

    /** The steps that this move forbids the opponent. */
    List<Integer> barredBy(int move) {
        int me = toMove - 1;
        int opponent = 1 - me;
        if (move == PASS) {
            // A pass in a hoop bars the opponent's last step.
            boolean bars = exit[me] != 0 && lastStep[opponent] != PASS;
            return bars ? List.of(lastStep[opponent]) : List.of();
        }
        if ((position[me] + move) % 10 == 0) {
            return List.of(); // it lands in a hoop, or on the goal
        }
        int homeStretch = goal - 9;
        if (position[me] >= homeStretch && position[opponent] < homeStretch) {
            return List.of();
        }
        return List.of(Math.min(move, 9 - move), Math.max(move, 9 - move));
    }
}
