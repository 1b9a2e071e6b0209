import Proofaudit.Notions
/-! Moves between a formula, its negation in normal form, and its reading with implications. -/
open Lean.Grind Std
namespace Proofaudit
variable {K : Type} [OrderedField K] {α : Type} {A B C D N : Prop} {P Q : α → Prop}

scoped instance : Nonempty K := ⟨0⟩
scoped instance {V : Type} [Zero V] : Nonempty V := ⟨0⟩

/-- `B` says that `A` is false. -/
structure Opp (A B : Prop) : Prop where
  iff : ¬A ↔ B

namespace Opp
theorem lt {a b : K} : Opp (a < b) (b ≤ a) := ⟨by grind⟩
theorem le {a b : K} : Opp (a ≤ b) (b < a) := ⟨by grind⟩
theorem eq {a b : α} : Opp (a = b) (a ≠ b) := ⟨Iff.rfl⟩
theorem ne {a b : α} : Opp (a ≠ b) (a = b) := ⟨Classical.not_not⟩
theorem atom : Opp A (¬A) := ⟨Iff.rfl⟩
theorem untrue : Opp (¬A) A := ⟨Classical.not_not⟩
theorem truth : Opp True False := ⟨by simp⟩
theorem falsity : Opp False True := ⟨by simp⟩
theorem and (l : Opp A C) (r : Opp B D) : Opp (A ∧ B) (C ∨ D) := ⟨by have := l.iff; have := r.iff; grind⟩
theorem or (l : Opp A C) (r : Opp B D) : Opp (A ∨ B) (C ∧ D) := ⟨by have := l.iff; have := r.iff; grind⟩
theorem all (h : ∀ x, Opp (P x) (Q x)) : Opp (∀ x, P x) (∃ x, Q x) :=
  ⟨Classical.not_forall.trans (exists_congr fun x => (h x).iff)⟩
theorem some (h : ∀ x, Opp (P x) (Q x)) : Opp (∃ x, P x) (∀ x, Q x) :=
  ⟨not_exists.trans (forall_congr' fun x => (h x).iff)⟩

theorem prove (o : Opp A B) (refutation : B → False) : A := Classical.byContradiction fun h => refutation (o.iff.mp h)
theorem clash (a : A) (o : Opp A B) (b : B) : False := o.iff.mpr b a
theorem normal (h : ¬A) (o : Opp A B) : B := o.iff.mp h
theorem negated (o : Opp A B) (b : B) : ¬A := o.iff.mpr b
theorem drop_first (h : A ∨ B) (o : Opp A N) (n : N) : B := h.resolve_left (o.negated n)
end Opp

theorem keep_first (h : A ∨ B) (rest : B → C) : A ∨ C := h.imp_right rest
theorem by_cases (h : A ∨ B) (l : A → False) (r : B → False) : False := h.elim l r
theorem obtain (h : ∃ x, P x) (use : ∀ x, P x → False) : False := h.elim use
theorem rewrite {a b : α} (P : α → Prop) (same : a = b) (h : P a) : P b := same ▸ h

theorem implication (condition : A ↔ C) (o : Opp C N) (rest : B ↔ D) : (A → B) ↔ (N ∨ D) := by have := o.iff; grind
theorem forward (h : A) (same : A ↔ B) : B := same.mp h
theorem backward (same : A ↔ B) (h : B) : A := same.mpr h

end Proofaudit
