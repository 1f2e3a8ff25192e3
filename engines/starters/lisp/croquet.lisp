#.(load (merge-pathnames "message.lisp" ; paste:
                         (or *load-truename* *compile-file-truename*))) ; paste: message.lisp

;;; ---- The rules of Arithmetical Croquet --------------------------------------------------------
;;; A move adds a step of 1 to 8 to your position; the first to land on the goal wins. 10, 20, ...
;;; are hoops. A player with no legal step passes, which is the move 0.

(defconstant +pass+ 0)

;; A position. NEXT-STATE makes a new one, so a search has nothing to undo.
;; In each pair, the first item is player 1's and the second is player 2's.
(defstruct state
  (position '(0 0))
  (exit '(0 0))      ; the step that leaves the hoop; 0 outside a hoop
  (last-step '(0 0)) ; 0 for a pass, and before the first move
  (barred '())       ; the steps that the player to move may not play
  (to-move 1)        ; 1 or 2
  goal)

(defun start-state (message)
  (make-state :goal (number-after message "goal")))

(defun mine (state pair)
  "The item of the player to move."
  (nth (- (state-to-move state) 1) pair))

(defun theirs (state pair)
  (nth (- 2 (state-to-move state)) pair))

(defun with-mine (state pair item)
  (if (= (state-to-move state) 1) (list item (second pair)) (list (first pair) item)))

(defun winner (state)
  "1 or 2, or NIL while the game goes on. There are no draws."
  (let ((index (position (state-goal state) (state-position state))))
    (and index (1+ index))))

(defun legal-step-p (state step)
  (let* ((place (mine state (state-position state)))
         (exit-step (mine state (state-exit state)))
         (to-hoop (- 10 (mod place 10))))
    (cond ((member step (state-barred state)) nil)
          ((> (+ place step) (state-goal state)) nil)
          ((plusp exit-step) (= step exit-step))
          ;; Stop short of the next hoop, land in it, or land as far past it as you began before it.
          (t (or (<= step to-hoop) (= step (* 2 to-hoop)))))))

(defun legal-moves (state)
  "The legal steps, or (0) when there is none. Empty once the game is over."
  (and (not (winner state))
       (or (loop for step from 1 to 8 when (legal-step-p state step) collect step)
           (list +pass+))))

(defun barred-by (state move)
  "The steps that this move forbids the opponent."
  (let ((place (mine state (state-position state)))
        (their-step (theirs state (state-last-step state)))
        (home-stretch (- (state-goal state) 9)))
    (cond ((= move +pass+)
           ;; A pass in a hoop bars the opponent's last step.
           (and (plusp (mine state (state-exit state))) (/= their-step +pass+) (list their-step)))
          ;; It lands in a hoop, or on the goal.
          ((zerop (mod (+ place move) 10)) '())
          ((and (>= place home-stretch) (< (theirs state (state-position state)) home-stretch)) '())
          (t (list (min move (- 9 move)) (max move (- 9 move)))))))

(defun next-state (state move)
  "The position after a legal move."
  (let* ((place (+ (mine state (state-position state)) move))
         (exit-step (cond ((= move +pass+) (mine state (state-exit state)))
                          ((and (zerop (mod place 10)) (< place (state-goal state))) move)
                          (t 0))))
    (make-state :position (with-mine state (state-position state) place)
                :exit (with-mine state (state-exit state) exit-step)
                :last-step (with-mine state (state-last-step state) move)
                :barred (barred-by state move)
                :to-move (- 3 (state-to-move state))
                :goal (state-goal state))))
