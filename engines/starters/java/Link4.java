import java.util.ArrayList;
import java.util.List;

// paste from here
// ---- The rules of link4 -------------------------------------------------------------------------
// Players take turns to drop a piece into a column. Four in a line win. A move is a column,
// counted from 1 at the left.

/** A position. nextState makes a new one, so a search has nothing to undo. */
class Link4 {
    static final int NOT_OVER = -1;
    static final int DRAW = 0;

    int[][] board; // board[row][column] is 0, 1 or 2; row 0 is the top, and column 0 the left
    int toMove = 1; // 1 or 2
    private int outcome = NOT_OVER;

    static Link4 startState(String message) {
        int height = Main.numberAfter(message, "height");
        int width = Main.numberAfter(message, "width");
        Link4 state = new Link4();
        state.board = new int[height][width];
        return state;
    }

    /** 1 or 2, DRAW, or NOT_OVER. */
    int winner() {
        return outcome;
    }

    /** The columns that are not full. Empty once the game is over. */
    List<Integer> legalMoves() {
        List<Integer> legal = new ArrayList<>();
        for (int column = 0; column < board[0].length; column++) {
            if (outcome == NOT_OVER && board[0][column] == 0) {
                legal.add(column + 1);
            }
        }
        return legal;
    }

    /** The position after a legal move. */
    Link4 nextState(int move) {
        Link4 next = new Link4();
        next.board = new int[board.length][];
        for (int row = 0; row < board.length; row++) {
            next.board[row] = board[row].clone();
        }
        int column = move - 1;
        int row = board.length - 1;
        while (board[row][column] != 0) {
            row--;
        }
        next.board[row][column] = toMove;
        next.toMove = 3 - toMove;
        if (next.isInFour(row, column)) {
            next.outcome = toMove;
        } else if (next.legalMoves().isEmpty()) {
            next.outcome = DRAW;
        }
        return next;
    }

    /** Whether the piece in that cell is one of four in a line. */
    boolean isInFour(int row, int column) {
        int[][] directions = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
        for (int[] direction : directions) {
            int ahead = countAlike(row, column, direction[0], direction[1]);
            int behind = countAlike(row, column, -direction[0], -direction[1]);
            if (behind + 1 + ahead >= 4) {
                return true;
            }
        }
        return false;
    }

    /** How many of the same player's pieces follow that cell in one direction. */
    int countAlike(int row, int column, int down, int right) {
        int count = 0;
        int r = row + down;
        int c = column + right;
        while (r >= 0 && r < board.length && c >= 0 && c < board[0].length
               && board[r][c] == board[row][column]) {
            count++;
            r += down;
            c += right;
        }
        return count;
    }
}
