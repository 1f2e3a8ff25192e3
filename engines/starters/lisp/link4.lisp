#.(load (merge-pathnames "message.lisp" ; paste:
                         (or *load-truename* *compile-file-truename*))) ; paste: message.lisp

;;; ---- The rules of link4 -----------------------------------------------------------------------
;;; Players take turns to drop a piece into a column. Four in a line win. A move is a column,
;;; counted from 1 at the left.

;; A position. NEXT-STATE makes a new one, so a search has nothing to undo.
(defstruct state
  board       ; (aref board row column) is 0, 1 or 2; row 0 is the top, and column 0 the left
  (to-move 1) ; 1 or 2
  outcome)    ; see WINNER

(defun start-state (message)
  (make-state :board (make-array (list (number-after message "height")
                                       (number-after message "width"))
                                 :initial-element 0)))

(defun winner (state)
  "1 or 2, 0 for a draw, or NIL while the game goes on."
  (state-outcome state))

(defun open-columns (board)
  (loop for column below (array-dimension board 1)
        when (zerop (aref board 0 column))
          collect (1+ column)))

(defun legal-moves (state)
  "The columns that are not full. Empty once the game is over."
  (and (not (winner state)) (open-columns (state-board state))))

(defun count-alike (board row column down right)
  "How many of the same player's pieces follow that cell in one direction."
  (loop for r = (+ row down) then (+ r down)
        for c = (+ column right) then (+ c right)
        while (and (array-in-bounds-p board r c) (= (aref board r c) (aref board row column)))
        count t))

(defun in-four-p (board row column)
  "Whether the piece in that cell is one of four in a line."
  (loop for (down right) in '((0 1) (1 0) (1 1) (1 -1))
          thereis (>= (+ (count-alike board row column (- down) (- right))
                         1
                         (count-alike board row column down right))
                      4)))

(defun copy-board (board)
  (let ((copy (make-array (array-dimensions board))))
    (dotimes (index (array-total-size board) copy)
      (setf (row-major-aref copy index) (row-major-aref board index)))))

(defun next-state (state move)
  "The position after a legal move."
  (let* ((board (copy-board (state-board state)))
         (player (state-to-move state))
         (column (1- move))
         (row (loop for row downfrom (1- (array-dimension board 0))
                    when (zerop (aref board row column))
                      return row)))
    (setf (aref board row column) player)
    (make-state :board board
                :to-move (- 3 player)
                :outcome (cond ((in-four-p board row column) player)
                               ((null (open-columns board)) 0)))))
