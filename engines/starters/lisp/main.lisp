;;;; A link4 engine for SBCL. It plays at random: make it play well by changing CHOOSE-MOVE.
;;;;
;;;; Test it:  python tester.py sbcl --script engine.lisp
;;;; Or:       referee check link4 engine.lisp

#.(load (merge-pathnames "link4.lisp" ; paste:
                         (or *load-truename* *compile-file-truename*))) ; paste: link4.lisp

;;; ---- Your part --------------------------------------------------------------------------------

(defun choose-move (state legal time-ms)
  "Returns one of the moves in the list LEGAL, in less than TIME-MS milliseconds.
You are player (state-to-move state). To look ahead, call LEGAL-MOVES, NEXT-STATE and WINNER.
If the game has a bank of time, TIME-MS is this move's share: see TIME-FOR-MOVE.
To debug, use (format *error-output* ...): standard output is for the referee."
  (declare (ignorable state time-ms))
  (nth (random (length legal)) legal))

;;; ---- Talking to the referee: nothing below needs to change ------------------------------------

(defun send (reply)
  (write-line reply)
  ;; Without this, the reply could wait in a buffer and never reach the referee.
  (finish-output))

(defvar *increment-ms* 0)

(defun time-for-move (message)
  "A bank must last the whole game, so each move gets a share. You may find a better plan."
  (let ((most (number-after message "time_ms")))
    (if (value-start message "bank_ms")
        (min most (+ (floor (number-after message "bank_ms") 20) (floor *increment-ms* 2)))
        most)))

(defun answer-turn (message)
  (let* ((state (reduce #'next-state (numbers-after message "history")
                        :initial-value (start-state message)))
         (move (choose-move state (numbers-after message "legal")
                            (time-for-move message))))
    (send (format nil "{\"move\":~d,\"ply\":~d}" move (number-after message "ply")))))

(defun main ()
  (loop for message = (read-line *standard-input* nil)
        while message
        do (cond ((has-type message "start")
                  (setf *random-state* (sb-ext:seed-random-state (number-after message "seed")))
                  (setf *increment-ms*
                        (if (value-start message "bank_ms") (number-after message "increment_ms") 0))
                  (send "{\"ready\":true}"))
                 ((has-type message "turn")
                  (answer-turn message)))))

(main)
