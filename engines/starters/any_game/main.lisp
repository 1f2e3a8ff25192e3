;;;; An SBCL engine for link4. It plays at random: make it play well by changing CHOOSE-MOVE.
;;;;
;;;; Test it:  python tester.py sbcl --script engine.lisp
;;;; Or:       referee check link4 engine.lisp

;;; ---- Reading JSON: each value is kept as its text ---------------------------------------------

(defun items (json)
  "The items of a list. For an object, its keys and values by turns."
  (let ((depth 0) (start 1) (in-string nil) (escaped nil) (items '()))
    (loop for index from 1 below (length json)
          for next = (char json index)
          do (cond (escaped (setf escaped nil))
                   ((char= next #\") (setf in-string (not in-string)))
                   (in-string (setf escaped (char= next #\\)))
                   ((and (zerop depth) (find next ",:]}"))
                    (push (string-trim " " (subseq json start index)) items)
                    (setf start (1+ index)))
                   ((find next "[{") (incf depth))
                   ((find next "]}") (decf depth))))
    (remove "" (nreverse items) :test #'string=)))

(defun value (json)
  "The integer or the string that JSON spells."
  (if (char= (char json 0) #\")
      (subseq json 1 (1- (length json)))
      (values (parse-integer json))))

(defun field (json key)
  "The value of KEY in an object, or NIL when there is none."
  (loop for (name text) on (items json) by #'cddr
        when (equal (value name) key)
          return text))

;;; ---- Your part --------------------------------------------------------------------------------

(defun choose-move (state legal time-ms)
  "Returns one of the moves in the list LEGAL, integers or strings, in less than TIME-MS ms.
STATE is the position as JSON. You are player (value (field state \"to_move\")).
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
  (let ((most (value (field message "time_ms"))))
    (if (field message "bank_ms")
        (min most (+ (floor (value (field message "bank_ms")) 20) (floor *increment-ms* 2)))
        most)))

(defun answer-turn (message)
  (let ((move (choose-move (field message "state")
                           (mapcar #'value (items (field message "legal")))
                           (time-for-move message))))
    (send (format nil "{\"move\":~s,\"ply\":~a}" move (field message "ply")))))

(defun main ()
  (loop for message = (read-line *standard-input* nil)
        while message
        do (cond ((equal (field message "type") "\"start\"")
                  (setf *random-state* (sb-ext:seed-random-state (value (field message "seed"))))
                  (setf *increment-ms*
                        (if (field message "bank_ms") (value (field message "increment_ms")) 0))
                  (send "{\"ready\":true}"))
                 ((equal (field message "type") "\"turn\"")
                  (answer-turn message)))))

(main)
