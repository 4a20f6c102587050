;;; nimfasele.el --- Persian spacing through Eglot  -*- lexical-binding: t -*-

(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs
               '((markdown-mode (latex-mode :language-id "latex") (text-mode :language-id "plaintext"))
                 . ("nimfasele-ls"))))
