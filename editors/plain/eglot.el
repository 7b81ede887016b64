;;; eglot.el --- Tests the server in Emacs, with no plugin -*- lexical-binding: t -*-

;; emacs --batch -Q -l eglot.el, in a copy of testdata/shop with sextant on PATH.

(require 'ert)
(require 'eglot)

;; As docs/protocol.md has it.
(add-to-list 'eglot-server-programs '((python-mode text-mode) "sextant" "lsp"))

(defconst sextant-shop default-directory)

(defun sextant-visit (path text)
  "Open PATH with the server attached and indexed, and go to TEXT."
  (find-file (expand-file-name path sextant-shop))
  (unless (eglot-current-server)
    (let ((eglot-sync-connect t))
      (apply #'eglot (eglot--guess-contact))))
  (eglot-execute (eglot-current-server) '(:title "" :command "sextant.status" :arguments []))
  (goto-char (point-min))
  (search-forward text)
  (goto-char (match-beginning 0)))

(defun sextant-cursor ()
  "Return the place of the cursor, as path:line."
  (with-current-buffer (window-buffer)
    (format "%s:%d" (file-relative-name buffer-file-name sextant-shop) (line-number-at-pos))))

(defun sextant-act (title place)
  "Run the code action TITLE, take the first choice, and wait for a jump to PLACE.
Return the choices.  They must not be offered while eglot waits for the reply."
  (let* ((actions (apply #'eglot-code-actions (eglot--code-action-bounds)))
         (action (seq-find (lambda (a) (string-prefix-p title (plist-get a :title))) actions))
         (deadline (time-add nil 30))
         (replied nil)
         (offered nil)
         (completing-read-function
          (lambda (_prompt choices &rest _)
            (setq offered (if replied choices '("asked before the reply")))
            (car offered)))
         (eglot-hook (lambda (_connection message)
                       (when (plist-get (plist-get message :result) :files) (setq replied t)))))
    (should action)
    (advice-add 'jsonrpc-connection-receive :before eglot-hook)
    (unwind-protect
        (progn
          (eglot-execute (eglot-current-server) action)
          (while (and (not (equal (sextant-cursor) place)) (time-less-p nil deadline))
            (accept-process-output nil 0.05)))
      (advice-remove 'jsonrpc-connection-receive eglot-hook))
    (should (equal (sextant-cursor) place))
    offered))

(ert-deftest a-code-action-on-a-todo-opens-the-chosen-file ()
  (sextant-visit "api/routes.py" "ledger balance")
  (should (string-prefix-p "billing/ledger.py:8 (0."
                           (car (sextant-act "Resolve files for this goal" "billing/ledger.py:8")))))

(ert-deftest a-code-action-on-a-test-opens-its-subject ()
  (sextant-visit "tests/test_payouts.py" "TestPayoutService")
  (sextant-act "Go to node" "billing/payouts.py:4"))

(ert-deftest the-definition-of-a-todo-is-its-files ()
  (sextant-visit "api/routes.py" "TODO")
  (let ((location (xref-item-location (car (xref-backend-definitions 'eglot nil)))))
    (should (string-suffix-p "billing/ledger.py" (xref-location-group location)))
    (should (= (xref-location-line location) 8))))

(ert-run-tests-batch-and-exit)
