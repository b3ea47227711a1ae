;; What the text of an entry tells: the case that it wants, and which procedure is the entry.

(use-modules (srfi srfi-1) (ice-9 binary-ports))

(define (lower symbol) (string-downcase (symbol->string symbol)))
(define (is? form . names) (and (pair? form) (symbol? (car form)) (member (lower (car form)) names)))
(define (long? form count) (and (list? form) (>= (length form) count)))

;; The forms of a file, and of the files that it loads.
(define (read-forms file depth)
  (append-map
   (lambda (form)
     (if (and (is? form "load" "include") (long? form 2) (string? (cadr form)) (file-exists? (cadr form)) (< depth 4))
         (read-forms (cadr form) (+ depth 1))
         (list form)))
   (call-with-input-file file
     (lambda (port) (unfold eof-object? identity (lambda (_) (read port)) (read port))))))

(define (symbols tree)
  (let walk ((tree tree) (found '()))
    (cond ((pair? tree) (walk (car tree) (walk (cdr tree) found)))
          ((symbol? tree) (cons tree found))
          (else found))))

;; Every form within `forms` that is code. Of a `case`, the keys become quoted lists.
(define (code forms)
  (append-map
   (lambda (form)
     (cond ((not (list? form)) (list form))
           ((is? form "quote" "quasiquote") (list form (car form)))
           ((and (is? form "case") (long? form 3) (every pair? (cddr form)))
            (code (cons* (car form) (cadr form)
                         (append-map (lambda (clause) (list (list 'quote (car clause)) (cdr clause))) (cddr form)))))
           (else (cons form (code form)))))
   forms))

;; The names that `form` binds.
(define (binds form)
  (define (firsts bindings) (if (list? bindings) (symbols (map car (filter pair? bindings))) '()))
  (cond ((not (long? form 3)) '())
        ((is? form "define" "define*" "define-public" "define-syntax" "lambda" "receive") (symbols (cadr form)))
        ((not (is? form "let" "let*" "letrec" "letrec*" "let-values" "do")) '())
        ((symbol? (cadr form)) (cons (cadr form) (firsts (caddr form))))
        (else (firsts (cadr form)))))

(define (is-guiles? name) (module-variable the-root-module name))

;; The colours that the code quotes, alone or in a flat list. A board to test with does not count.
(define (quoted-colours parts)
  (append-map
   (lambda (form)
     (let ((items (if (and (is? form "quote") (long? form 2)) (cadr form) '())))
       (let ((items (if (list? items) items (list items))))
         (if (every (lambda (item) (memq item '(w b W B))) items) items '()))))
   parts))

;; Older Schemes ignore case. Code that relies on that uses a name which is bound only in another
;; spelling, or quotes the colours in both cases and has no names that differ only in theirs.
(define (ignores-case? parts)
  (let* ((bound (delete-duplicates (append-map binds parts) eq?))
         (names (delete-duplicates (filter symbol? parts) eq?))
         (spellings (map lower bound))
         (folded (lambda (name) (string->symbol (lower name))))
         (colours (quoted-colours parts)))
    (or (any (lambda (name)
               (and (not (memq name bound))
                    (not (is-guiles? name))
                    (or (member (lower name) spellings) (is-guiles? (folded name)))))
             names)
        (and (any (lambda (it) (memq it '(w b))) colours)
             (any (lambda (it) (memq it '(W B))) colours)
             (every (lambda (name)
                      (or (eq? name (folded name)) (not (or (memq (folded name) names) (is-guiles? name)))))
                    names)))))

(define (quotes-lower-case? parts)
  (let ((colours (quoted-colours parts)))
    (and (pair? colours) (every (lambda (it) (memq it '(w b))) colours))))

;; The names, in lower case, that the definition of `name` leads to.
(define (reach name forms)
  (let ((bodies (filter-map (lambda (form)
                              (and (pair? (binds form)) (cons (lower (car (binds form))) (map lower (symbols (cddr form))))))
                            forms)))
    (let walk ((waiting (list name)) (seen '()))
      (cond ((null? waiting) seen)
            ((member (car waiting) seen) (walk (cdr waiting) seen))
            (else (walk (append (or (assoc-ref bodies (car waiting)) '()) (cdr waiting)) (cons (car waiting) seen)))))))

;; Helpers often share the prefix. Of several `names`, the entry is the one that is named after the
;; file, or that begins all the others, or that calls them all, or that alone `plays?`.
(define (choose names stem forms plays?)
  (define (only fits?)
    (let ((fitting (filter fits? names)))
      (and (= (length fitting) 1) (car fitting))))
  (define (calls? one other) (member other (reach one forms)))
  (or (only (lambda (name) (member name (list stem (string-append "cn-" stem)))))
      (only (lambda (name) (every (lambda (other) (string-prefix? name other)) names)))
      (only (lambda (name) (every (lambda (other) (calls? name other)) names)))
      (only plays?)))

;; Why Guile cannot read a file at all, if that shows in its first bytes.
(define (foreign-kind file)
  (let ((start (call-with-input-file file (lambda (port) (list (get-u8 port) (get-u8 port))) #:binary #t)))
    (cond ((member start '((255 254) (254 255))) "the file is in UTF-16; save it as UTF-8")
          ((equal? start '(35 108)) "the file begins with Racket's #lang, which Guile does not read; remove that line")
          (else #f))))
