; Three columns and two rows, with a wall between the first two cells.
(define (problem small)
  (:domain ricochet-robots)
  (:objects cell-1-1 cell-2-1 cell-3-1 cell-1-2 cell-2-2 cell-3-2 - cell
            robot-2 robot-1 - robot
            north south east west - direction)
  (:init
    (NEXT cell-1-1 cell-2-1 east) (NEXT cell-1-1 cell-1-2 south)
    (BLOCKED cell-1-1 east) (BLOCKED cell-2-1 west) (BLOCKED cell-1-1 north)
    (free cell-2-1)
    (at robot-1 cell-1-1) ; red
    (at robot-2 cell-3-2)
    (nothing-is-moving)
    (= (go-cost) 1) (= (step-cost) 0) (= (stop-cost) 0))
  (:goal (and (at robot-1 cell-2-1) (nothing-is-moving)))
  (:metric minimize (total-cost)))
