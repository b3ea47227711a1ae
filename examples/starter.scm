;; A starter entry for a Connect-4 tournament. Check it with
;;
;;     unriddle connect4 qualify starter.scm
;;
;; The colour is W or B. The board is a list of seven columns, each from the bottom up.

(define (has-room? board index)
  (< (length (list-ref board index)) 6))

;; The board with a stone of this colour on top of one column, counted from 0.
(define (drop colour board index)
  (if (= index 0)
      (cons (append (car board) (list colour)) (cdr board))
      (cons (car board) (drop colour (cdr board) (- index 1)))))

;; Plays as near to the centre as there is room. Return 'FAIL to resign.
(define (CN-starter colour board)
  (let try ((indices '(3 2 4 1 5 0 6)))
    (if (has-room? board (car indices))
        (drop colour board (car indices))
        (try (cdr indices)))))
