;;; nimfasele.el --- Persian spacing through Eglot  -*- lexical-binding: t -*-

;; Eglot gives a buffer one server, and a server every buffer of its project whose mode derives from its own.
;; So that no buffer loses its server to Nimfasele, those that choose it are put in a project apart.

(defvar eglot-lsp-context)
(defvar eglot-server-programs)
(declare-function eglot-managed-p "eglot")

(defun nimfasele--project (directory)
  "The project of Nimfasele's buffers under DIRECTORY, when it is Eglot that asks."
  (when (bound-and-true-p eglot-lsp-context)
    (let* ((eglot-lsp-context nil)
           (project (project-current nil directory)))
      (list 'nimfasele (if project (project-root project) (expand-file-name directory))))))

(with-eval-after-load 'project
  (cl-defmethod project-root ((project (head nimfasele)))
    (cadr project)))

(defun nimfasele--choose ()
  "Make Nimfasele the server that Eglot starts for this buffer."
  (setq-local eglot-server-programs `((,major-mode "nimfasele-ls")))
  (add-hook 'project-find-functions #'nimfasele--project nil t))

;;;###autoload
(defun nimfasele ()
  "Check the Persian in this buffer."
  (interactive)
  (require 'eglot)
  (when (eglot-managed-p)
    (user-error "This buffer has a server; stop it first with M-x eglot-shutdown"))
  (nimfasele--choose)
  (eglot-ensure))

(defun nimfasele--choose-for-plain-text ()
  "Choose Nimfasele in `text-mode' itself, unless the user has named a server for it."
  (when (and (eq major-mode 'text-mode) buffer-file-name (require 'eglot)
             (not (seq-some (lambda (entry) (memq 'text-mode (flatten-tree (car entry)))) eglot-server-programs)))
    (nimfasele--choose)))

(add-hook 'text-mode-hook #'nimfasele--choose-for-plain-text)

(provide 'nimfasele)
