;; Runs the CN- procedure in the file that is its argument, for the referee.
;;
;; `new SEED` loads the file afresh and is answered by `ready`. `move COLOUR BOARD` is answered by
;; `answer VALUE`. Either may be answered by `error WORDS`.

(use-modules (srfi srfi-1) (ice-9 pretty-print))

(define path (cadr (command-line)))

;; The protocol moves to ports of its own, so that the entry may print and read at will.
(define requests (dup->inport 0))
(define replies (dup->outport 1))
(for-each (lambda (port) (fcntl port F_SETFD FD_CLOEXEC)) (list requests replies))
(dup2 (open-fdes "/dev/null" O_RDONLY) 0)
(dup2 2 1)
(define prints (current-error-port))
(set-current-output-port prints)
(chdir (dirname path))

(define (lower symbol) (string-downcase (symbol->string symbol)))

(define (read-forms)
  (call-with-input-file path
    (lambda (port) (unfold eof-object? identity (lambda (_) (read port)) (read port)))))

;; Every pair within `tree`, the outer ones first.
(define (pairs tree)
  (let walk ((tree tree) (found '()))
    (if (pair? tree) (cons tree (walk (car tree) (walk (cdr tree) found))) found)))

(define (heads items) (filter symbol? (map car (filter pair? items))))
(define (symbols tree) (heads (pairs tree)))

;; The symbols that `forms` hold as data: under a quote, or as the keys of a `case`.
(define (data forms)
  (append-map
   (lambda (pair)
     (case (car pair)
       ((quote quasiquote) (symbols (cdr pair)))
       ((case) (if (and (list? pair) (> (length pair) 2))
                   (symbols (map car (filter pair? (cddr pair))))
                   '()))
       (else '())))
   (pairs forms)))

;; Whether ignoring case would make two names one, or lose a name of Guile's own.
(define (needs-case? forms)
  (let ((names (filter (lambda (name) (not (memq name '(W B)))) (symbols forms))))
    (any (lambda (name)
           (let ((folded (string->symbol (lower name))))
             (and (not (eq? name folded))
                  (or (memq folded names) (module-variable the-root-module name)))))
         names)))

;; Older Schemes ignore case. A file that relies on that spells one thing in two ways.
(define (ignores-case? forms)
  (let* ((lists (filter (lambda (form) (and (pair? form) (pair? (cdr form)))) forms))
         (defined (heads (map cadr (filter (lambda (form) (eq? (car form) 'define)) lists))))
         (called (heads (map car (pairs forms))))
         (names (map lower defined))
         (quoted (data forms)))
    (or (any (lambda (form) (memq (car form) '(DEFINE Define))) lists)
        (any (lambda (name) (and (not (memq name defined)) (member (lower name) names))) called)
        (and (any (lambda (it) (memq it quoted)) '(w b))
             (any (lambda (it) (memq it quoted)) '(W B))
             (not (needs-case? forms))))))

(define folds? #f)
(define wants-lower-case? #f)
(define is-studied? #f)

(define (study!)
  (let ((forms (read-forms)))
    (set! folds? (ignores-case? forms))
    (set! wants-lower-case?
          (let ((first (find (lambda (colour) (memq colour (data forms))) '(W w B b))))
            (or folds? (memq first '(w b)))))
    (set! is-studied? #t)
    (when folds? (read-enable 'case-insensitive))))

(define (takes-two? value)
  (let ((arity (and (procedure? value) (procedure-minimum-arity value))))
    (and arity (<= (car arity) 2) (or (caddr arity) (>= (+ (car arity) (cadr arity)) 2)))))

;; Helpers often share the prefix, so of several the entry is the one named after the file, or the one
;; whose name begins all the others, or the one without a further hyphen.
(define (find-entry module)
  (let* ((found (filter-map
                 identity
                 (module-map (lambda (name variable)
                               (and (string-prefix? "cn-" (lower name))
                                    (variable-bound? variable)
                                    (takes-two? (variable-ref variable))
                                    (cons (lower name) (variable-ref variable))))
                             module)))
         (stem (string-downcase (car (string-split (basename path) #\.))))
         (only (lambda (fits?)
                 (let ((fitting (filter (lambda (it) (fits? (car it))) found)))
                   (and (= (length fitting) 1) (cdar fitting))))))
    (or (only (lambda (name) (member name (list stem (string-append "cn-" stem)))))
        (only (lambda (name) (every (lambda (other) (string-prefix? name (car other))) found)))
        (only (lambda (name) (not (string-index name #\- 3))))
        (throw 'entry
               (if (null? found)
                   "the file defines no procedure CN-... that takes a colour and a board"
                   (string-append "any of these could be the entry, so name the file after it: "
                                  (string-join (sort (map car found) string<?) ", ")))))))

(define entry #f)

(define (new-game seed)
  (unless is-studied? (study!))
  (set! *random-state* (seed->random-state seed))
  (let ((module (make-fresh-user-module)))
    (set-module-declarative?! module #f)
    (save-module-excursion
     (lambda ()
       (set-current-module module)
       (parameterize ((current-warning-port (%make-void-port "w")))
         (load-in-vicinity (dirname path) path))
       (set! entry (find-entry (current-module))))))
  "ready")

(define (in-its-case tree)
  (cond ((pair? tree) (map in-its-case tree))
        ((null? tree) tree)
        ((string=? (lower tree) "w") (if wants-lower-case? 'w 'W))
        (else (if wants-lower-case? 'b 'B))))

(define (move colour board)
  (let ((value (entry (in-its-case colour) (in-its-case board))))
    (call-with-output-string
     (lambda (port) (display "answer " port) (truncated-print value port #:width 900)))))

;; The line of the entry's file that is innermost in the stack, if it is known.
(define (line-of-fault)
  (let loop ((frame (stack-ref (make-stack #t) 0)))
    (let ((source (and frame (frame-source frame))))
      (cond ((not frame) #f)
            ((and source (cadr source) (string=? (basename (cadr source)) (basename path))) (+ 1 (caddr source)))
            (else (loop (frame-previous frame)))))))

(define (describe line key arguments)
  (case key
    ((entry) (car arguments))
    ((quit) "it called exit")
    ((out-of-memory) "it ran out of memory")
    ((stack-overflow) "it ran out of memory in a recursion")
    (else (call-with-output-string
           (lambda (port)
             (when line (format port "line ~a: " line))
             (print-exception port #f key arguments))))))

(define (reply-to verb)
  (let* ((first (read requests)) (second (and (eq? verb 'move) (read requests))) (line #f))
    (catch #t
      (lambda () (if second (move first second) (new-game first)))
      (lambda (key . arguments) (string-append "error " (describe line key arguments)))
      (lambda _ (set! line (false-if-exception (line-of-fault)))))))

(let loop ((verb (read requests)))
  (unless (eof-object? verb)
    (let ((reply (string-join (string-tokenize (reply-to verb)) " ")))
      (false-if-exception (force-output prints))
      (display (string-take reply (min 1000 (string-length reply))) replies)
      (newline replies)
      (force-output replies)
      (loop (read requests)))))
