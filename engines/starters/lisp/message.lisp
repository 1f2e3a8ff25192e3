;;; ---- Reading a message ------------------------------------------------------------------------
;;; A message is one line of JSON. We need only a few values, so we search for their keys.

(defun value-start (message key)
  "Where the value of KEY begins, or NIL."
  (let ((found (search (format nil "\"~a\":" key) message)))
    (and found
         (position #\Space message :start (+ found (length key) 3) :test #'char/=))))

(defun has-type (message type)
  (let ((start (value-start message "type")))
    (and start (eql start (search (format nil "\"~a\"" type) message :start2 start)))))

(defun number-after (message key)
  "3, from \"KEY\":3."
  (values (parse-integer message :start (value-start message key) :junk-allowed t)))

(defun numbers-after (message key)
  "(3 4), from \"KEY\":[3,4]."
  (let* ((start (1+ (value-start message key)))
         (items (subseq message start (position #\] message :start start))))
    (values (read-from-string (format nil "(~a)" (substitute #\Space #\, items))))))
