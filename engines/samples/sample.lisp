;;; Answers `start`, to show that Lisp works on this machine.
(when (read-line *standard-input* nil)
  (write-line "{\"ready\":true}")
  (finish-output))
