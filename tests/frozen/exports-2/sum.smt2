; puzzlesat smt2 2
; sha256 8098c49cccd38df247eac03c93d713a01ae23c5414c63f139b85a1f3523e0758
; alphametic: 'AB + B = BA'
; encoding: bitvector
; record |{"kind":"alphametic","puzzle":{"working":null,"comparisons":[[["sum","++",["word","A","B"],["word","B"]],"=",["word","B","A"]]],"base":10,"leading_zeros":false,"distinct":true,"digits":null,"given":{},"goal":null,"objective":null},"encoding":"bitvector","optimum":null,"forbidden":null}|
; name A "A"
; name B "B"
(set-option :produce-models true)
(set-logic QF_BV)
(declare-const A (_ BitVec 4))
(assert (bvule A (_ bv9 4)))
(assert (bvuge A (_ bv1 4)))
(declare-const B (_ BitVec 4))
(assert (bvule B (_ bv9 4)))
(assert (bvuge B (_ bv1 4)))
(declare-const v2 (_ BitVec 1))
(assert (distinct A B))
(assert (= (bvmul (_ bv2 5) ((_ zero_extend 1) B)) (bvadd ((_ zero_extend 1) A) (bvmul (_ bv10 5) ((_ zero_extend 4) v2)))))
(assert (= (bvadd A ((_ zero_extend 3) v2)) B))
(check-sat)
(get-value (A B))
