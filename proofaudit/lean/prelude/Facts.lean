import Proofaudit.Integers
/-! Each fact that a certificate may use without proof, proved. They have the certificates' own normal form:
conditions come first, as negated disjuncts. The terms come first, and then the proofs that some are integers. -/
open Lean.Grind Std
namespace Proofaudit.Fact
open InnerSpace
variable {K : Type} [OrderedField K] {V : Type} [space : InnerSpace K V] {α β : Type}

private theorem unless_lt {a b : K} {C : Prop} (h : b ≤ a → C) : a < b ∨ C := by grind
private theorem unless_le {a b : K} {C : Prop} (h : b < a → C) : a ≤ b ∨ C := by grind

/-! ### Equality -/

theorem reflexive (a : α) : a = a := rfl
theorem congruence (f : α → β) (a b : α) : a ≠ b ∨ f a = f b := by grind
theorem congruence_statement (f : α → Prop) (a b : α) : a ≠ b ∨ ¬f a ∨ f b := by grind

/-! ### Integers -/

theorem natural_nonneg (n : K) (h : Natural n) : 0 ≤ n := h.nonneg
theorem discrete (m n : K) (hm : Whole m) (hn : Whole n) : n ≤ m ∨ m + 1 ≤ n := unless_le (hm.discrete hn)
theorem as_natural (k : K) (h : Whole k) : k < 0 ∨ ∃ n : Nat, k = n := unless_lt h.natural
theorem whole_integer (x k : K) (h : Whole k) : x ≠ k ∨ Whole x := by grind
theorem archimedes [Archimedean K] (x : K) : ∃ n : Nat, x < n := Archimedean.exceeded x

theorem induction (p : K → Prop) : ¬p 0 ∨ (∃ n : Nat, p n ∧ ¬p (n + 1)) ∨ ∀ n : Nat, p n := by
  simp only [Classical.or_iff_not_imp_left, Classical.not_not]
  intro base step n
  induction n with
  | zero => rwa [Semiring.natCast_zero]
  | succ n ih => rw [Semiring.natCast_succ]; exact Classical.byContradiction fun fails => step ⟨n, ih, fails⟩

/-! ### Piecewise terms, roots and norms -/

theorem piecewise_abs (x : K) : (0 ≤ x ∧ abs x = x) ∨ (x < 0 ∧ abs x = -x) := by unfold abs; grind
theorem piecewise_max (x y : K) : (y ≤ x ∧ max x y = x) ∨ (x < y ∧ max x y = y) := by dsimp only [max]; grind
theorem piecewise_min (x y : K) : (x ≤ y ∧ min x y = x) ∨ (y < x ∧ min x y = y) := by dsimp only [min]; grind
theorem piecewise_if (c : Prop) (a b : α) : (c ∧ piecewise c a b = a) ∨ (¬c ∧ piecewise c a b = b) := by
  unfold piecewise; grind
theorem abs_bounds (x : K) : 0 ≤ abs x ∧ x ≤ abs x ∧ -x ≤ abs x := by unfold abs; grind
theorem max_bounds (x y : K) : x ≤ max x y ∧ y ≤ max x y := by dsimp only [max]; grind
theorem min_bounds (x y : K) : min x y ≤ x ∧ min x y ≤ y := by dsimp only [min]; grind
theorem sqrt_nonneg [Sqrt K] (x : K) : x < 0 ∨ 0 ≤ sqrt x := unless_lt (Sqrt.nonneg x)
theorem norm_nonneg (v : V) : 0 ≤ ‖v‖ := InnerSpace.norm_nonneg v

private theorem expand (u v : V) : ⟪u + v, u + v⟫ = ⟪u, u⟫ + 2 * ⟪u, v⟫ + ⟪v, v⟫ := by
  rw [add_left, comm u, comm v, add_left, add_left, comm v u]; grind

private theorem inner_sq_le (u v : V) : ⟪u, v⟫ * ⟪u, v⟫ ≤ ⟪u, u⟫ * ⟪v, v⟫ := by
  have quadratic (t : K) : 0 ≤ t * t * ⟪u, u⟫ + 2 * t * ⟪u, v⟫ + ⟪v, v⟫ := by
    have := Sign.inner_self_nonneg (t • u + v)
    rw [expand, smul_left, smul_left, comm u (t • u), smul_left] at this; grind
  have := Sign.inner_self_nonneg u
  generalize ⟪u, u⟫ = a, ⟪u, v⟫ = b, ⟪v, v⟫ = c at *
  by_cases flat : a = 0
  · by_cases hb : b = 0
    · subst flat hb; grind
    · have h := quadratic (-(c + 1) / (2 * b))
      rw [show -(c + 1) / (2 * b) * (-(c + 1) / (2 * b)) * a + 2 * (-(c + 1) / (2 * b)) * b + c = -1 by grind] at h
      grind
  · have h := OrderedRing.mul_nonneg this (quadratic (-b / a))
    rw [show a * (-b / a * (-b / a) * a + 2 * (-b / a) * b + c) = a * c - b * b by grind] at h
    grind

theorem cauchy_schwarz (u v : V) : ⟪u, v⟫ ≤ ‖u‖ * ‖v‖ ∧ -⟪u, v⟫ ≤ ‖u‖ * ‖v‖ := by
  have sign := OrderedRing.mul_nonneg (norm_nonneg u) (norm_nonneg v)
  have h := inner_sq_le u v
  rw [← norm_sq u, ← norm_sq v] at h
  exact ⟨le_of_squares sign (by grind), le_of_squares sign (by grind)⟩

theorem triangle (u v : V) : ‖u + v‖ ≤ ‖u‖ + ‖v‖ := by
  refine le_of_squares (by have := norm_nonneg u; have := norm_nonneg v; grind) ?_
  have := (cauchy_schwarz u v).1
  rw [norm_sq, expand, ← norm_sq u, ← norm_sq v]; grind

/-! ### Exponentials and logarithms -/

section
variable [Exp K]

theorem exp_add (x y : K) : exp (x + y) = exp x * exp y := Exp.add x y
theorem exp_tangent (x : K) : 1 + x ≤ exp x := Exp.tangent x
theorem exp_log (x : K) : x ≤ 0 ∨ exp (log x) = x := unless_le (Exp.exp_log x)

theorem exp_zero : exp (0 : K) = 1 := by
  have h := exp_add (0 : K) 0
  rw [Semiring.add_zero] at h
  have := Field.of_mul_eq_zero (a := exp (0 : K)) (b := exp 0 - 1) (by grind)
  have := exp_tangent (0 : K); grind

theorem exp_neg (x : K) : exp x * exp (-x) = 1 := by rw [← exp_add, show x + -x = 0 by grind, exp_zero]

theorem exp_pos (x : K) : 0 < exp x := by
  have := exp_tangent x; have := exp_tangent (-x); have := exp_neg x
  have := OrderedRing.mul_pos_iff (a := exp x) (b := exp (-x)); grind

theorem exp_increasing (x y : K) : y ≤ x ∨ exp x < exp y := unless_le fun lt => by
  have := OrderedRing.mul_pos (exp_pos x) (b := exp (y - x) - 1) (by have := exp_tangent (y - x); grind)
  rw [show y = x + (y - x) by grind, exp_add]; grind

theorem exp_monotone (x y : K) : y < x ∨ exp x ≤ exp y := by have := exp_increasing x y; grind

private theorem exp_injective {x y : K} (h : exp x = exp y) : x = y := by
  have := exp_increasing x y; have := exp_increasing y x; grind

theorem log_exp (x : K) : log (exp x) = x := exp_injective (Exp.exp_log _ (exp_pos x))
theorem log_one : log (1 : K) = 0 := by rw [← exp_zero, log_exp]
theorem log_mul (x y : K) : x ≤ 0 ∨ y ≤ 0 ∨ log (x * y) = log x + log y :=
  unless_le fun hx => unless_le fun hy => exp_injective <| by
    rw [exp_add, Exp.exp_log _ hx, Exp.exp_log _ hy, Exp.exp_log _ (OrderedRing.mul_pos hx hy)]
theorem log_tangent (x : K) : x ≤ 0 ∨ log x ≤ x + -1 := by have := exp_log x; have := exp_tangent (log x); grind
theorem log_increasing (x y : K) : x ≤ 0 ∨ y ≤ x ∨ log x < log y := by
  have := exp_log x; have := exp_log y; have := exp_monotone (log y) (log x); grind
theorem log_monotone (x y : K) : x ≤ 0 ∨ y < x ∨ log x ≤ log y := by have := log_increasing x y; grind

variable [Powers K] [RealPowers K]

theorem log_pow (x y : K) : x ≤ 0 ∨ log (x ^ y) = y * log x :=
  unless_le fun h => (congrArg log (RealPowers.positive x y h)).trans (log_exp _)
theorem exp_pow (x y : K) : exp x ^ y = exp (y * x) := (RealPowers.positive _ y (exp_pos x)).trans (by rw [log_exp])
theorem pow_exp (x y : K) : x ≤ 0 ∨ x ^ y = exp (y * log x) := unless_le (RealPowers.positive x y)
theorem zero_pow (x y : K) : x ≠ 0 ∨ y ≤ 0 ∨ x ^ y = 0 :=
  Classical.or_iff_not_imp_left.mpr fun h => unless_le (Classical.not_not.mp h ▸ RealPowers.zero y)
theorem pow_pos (x y : K) : x ≤ 0 ∨ 0 < x ^ y := by have := pow_exp x y; have := exp_pos (y * log x); grind
theorem pow_nonneg (x y : K) : x < 0 ∨ y < 0 ∨ 0 ≤ x ^ y := by
  have := pow_pos x y; have := zero_pow x y
  have := power_nat x 0; rw [Semiring.natCast_zero, Semiring.pow_zero] at this
  by_cases zero : y = 0
  · rw [zero, this]; exact .inr (.inr OrderedRing.zero_le_one)
  · generalize x ^ y = z at *; grind
end

/-! ### Natural powers -/

private theorem nat_pow_nonneg {x : K} (h : 0 ≤ x) : ∀ n : Nat, 0 ≤ x ^ n
  | 0 => Semiring.pow_zero x ▸ OrderedRing.zero_le_one
  | n + 1 => Semiring.pow_succ x n ▸ OrderedRing.mul_nonneg (nat_pow_nonneg h n) h

section
variable [Powers K]

theorem pow_nonneg_natural (x n : K) : Natural n → x < 0 ∨ n < 0 ∨ 0 ≤ x ^ n
  | ⟨n, h⟩ => unless_lt fun sign => .inr (by rw [h, power_nat]; exact nat_pow_nonneg sign n)

theorem pow_pos_natural (x n : K) : Natural n → x ≤ 0 ∨ 0 < x ^ n
  | ⟨n, h⟩ => unless_le fun sign => by
    have := nat_pow_nonneg (le_of_less sign) n; have := Field.of_pow_eq_zero x n
    rw [h, power_nat]; generalize x ^ n = z at *; grind

theorem pow_add (x m n : K) (hm : Whole m) (hn : Whole n) : m < 0 ∨ n < 0 ∨ x ^ (m + n) = x ^ m * x ^ n :=
  unless_lt fun sm => unless_lt fun sn => by
    obtain ⟨m, rfl⟩ := hm.natural sm; obtain ⟨n, rfl⟩ := hn.natural sn
    simp only [← Semiring.natCast_add, power_nat, Semiring.pow_add]

theorem mul_pow (x y n : K) : Natural n → (x * y) ^ n = x ^ n * y ^ n
  | ⟨n, h⟩ => by simp only [h, power_nat, CommSemiring.mul_pow]

theorem one_pow (n : K) : Natural n → (1 : K) ^ n = 1 | ⟨n, h⟩ => by rw [h, power_nat, Semiring.one_pow]

theorem pow_sub (x m n : K) : Natural m → Natural n → x = 0 ∨ x ^ (m + -n) = x ^ m / x ^ n
  | ⟨m, hm⟩, ⟨n, hn⟩ => Classical.or_iff_not_imp_left.mpr fun nonzero => by
    have : x ^ (((m + -n : Int)) : K) = x ^ (m + -n : Int) := Powers.integer x _
    rw [Ring.intCast_add, Ring.intCast_neg, Ring.intCast_natCast, Ring.intCast_natCast, Field.zpow_add nonzero,
      Field.zpow_neg, Field.zpow_natCast, Field.zpow_natCast] at this
    rw [hm, hn, this, power_nat, power_nat, Field.div_eq_mul_inv]

theorem pow_mul (x m n : K) : Natural m → Natural n → x ^ (m * n) = (x ^ m) ^ n
  | ⟨m, hm⟩, ⟨n, hn⟩ => by
    simp only [hm, hn, ← Semiring.natCast_mul, power_nat]
    clear hn
    induction n with
    | zero => simp only [Nat.mul_zero, Semiring.pow_zero]
    | succ n ih => rw [Nat.mul_succ, Semiring.pow_add, ih, Semiring.pow_succ]

theorem pow_monotone (x y n : K) : Natural n → x < -y ∨ y < x ∨ (-y ^ n ≤ x ^ n ∧ x ^ n ≤ y ^ n)
  | ⟨n, h⟩ => unless_lt fun low => unless_lt fun high => by
    simp only [h, power_nat]
    clear h
    induction n with
    | zero => simp only [Semiring.pow_zero]; grind
    | succ n ih =>
      simp only [Semiring.pow_succ]
      generalize x ^ n = a, y ^ n = b at *
      have := OrderedRing.mul_nonneg (a := b - a) (b := y - x) (by grind) (by grind)
      have := OrderedRing.mul_nonneg (a := b - a) (b := y + x) (by grind) (by grind)
      have := OrderedRing.mul_nonneg (a := b + a) (b := y - x) (by grind) (by grind)
      have := OrderedRing.mul_nonneg (a := b + a) (b := y + x) (by grind) (by grind)
      grind

theorem bernoulli (x n : K) : Natural n → x < 0 ∨ (1 + n * (x + -1) ≤ x ^ n ∧ x ^ n * (1 + n * (1 + -x)) ≤ 1)
  | ⟨n, h⟩ => unless_lt fun sign => by
    simp only [h, power_nat]
    clear h
    induction n with
    | zero => simp only [Semiring.pow_zero, Semiring.natCast_zero]; grind
    | succ n ih =>
      have power := nat_pow_nonneg sign n
      have count := (Natural.cast K n).nonneg
      simp only [Semiring.pow_succ, Semiring.natCast_succ]
      generalize x ^ n = a, (n : K) = m at *
      have := OrderedRing.mul_le_mul_of_nonneg_right ih.1 sign
      have := OrderedRing.mul_nonneg count (OrderedRing.sq_nonneg (a := x - 1))
      have := OrderedRing.mul_nonneg power (OrderedRing.mul_nonneg (a := m + 1) (by grind) (OrderedRing.sq_nonneg (a := x - 1)))
      grind
end

/-! ### Sums -/

theorem sum_empty (f : K → V) (low high : K) (hl : Whole low) (hh : Whole high) : low ≤ high ∨ sum f low high = 0 :=
  unless_le (sum_none f hl hh)

theorem sum_last (f : K → V) (low high : K) (hl : Whole low) (hh : Whole high) :
    high < low ∨ sum f low high = sum f low (high + -1) + f high := unless_lt (sum_step f hl hh)

theorem sum_split (f : K → V) (low high middle : K) (hl : Whole low) (hh : Whole high) (hm : Whole middle) :
    middle < low + -1 ∨ high < middle ∨ sum f low high = sum f low middle + sum f (middle + 1) high :=
  unless_lt fun above => unless_lt <| by
    have next := hm.add .one
    refine upwards (fun h => middle ≤ h → sum f low h = sum f low middle + sum f (middle + 1) h) next hh ?_ ?_
    · intro h w lt le
      rw [sum_none f next w lt, show h = middle by have := w.discrete next lt; grind]
      exact same_vector fun _ => by rw [add_left, zero_left]; grind
    · intro h w le ih _
      rw [sum_step f hl w (by grind), sum_step f next w le, ih (by grind)]
      exact same_vector fun _ => by simp only [add_left]; grind

private theorem sum_single (f : K → V) {k : K} (h : Whole k) : sum f k k = f k := by
  rw [sum_step f h h (by grind), sum_none f h (h.add Whole.one.neg) (by grind)]
  exact same_vector fun _ => by rw [add_left, zero_left]; grind

theorem sum_first (f : K → V) (low high : K) (hl : Whole low) (hh : Whole high) :
    high < low ∨ sum f low high = f low + sum f (low + 1) high :=
  sum_single f hl ▸ (sum_split f low high low hl hh hl).resolve_left (by grind)

private theorem termwise {M : Type} [Add M] [OfNat M 0] (R : M → M → Prop) (f g : K → M) {low high : K}
    (hl : Whole low) (hh : Whole high) (zero : R 0 0) (add : ∀ a b c d, R a b → R c d → R (a + c) (b + d)) :
    (∃ k : Int, low ≤ k ∧ k ≤ high ∧ ¬R (f k) (g k)) ∨ R (sum f low high) (sum g low high) := by
  refine upwards (fun h : K => (∃ k : Int, low ≤ k ∧ k ≤ h ∧ ¬R (f k) (g k)) ∨ R (sum f low h) (sum g low h))
    hl hh ?_ ?_
  · intro h w lt; rw [sum_none f hl w lt, sum_none g hl w lt]; exact .inr zero
  · rintro h w le (⟨k, above, below, fails⟩ | ih)
    · exact .inl ⟨k, above, by grind, fails⟩
    · rw [sum_step f hl w le, sum_step g hl w le]
      obtain ⟨k, rfl⟩ := w
      by_cases last : R (f k) (g k)
      · exact .inr (add _ _ _ _ ih last)
      · exact .inl ⟨k, le, by grind, last⟩

theorem sum_monotone (f : K → K) (low high : K) (g : K → K) (hl : Whole low) (hh : Whole high) :
    (∃ k : Int, low ≤ k ∧ k ≤ high ∧ g k < f k) ∨ sum f low high ≤ sum g low high :=
  (termwise (· ≤ ·) f g hl hh (by grind) (by grind)).imp_left fun ⟨k, a, b, c⟩ => ⟨k, a, b, by grind⟩

theorem sum_congruent (f : K → V) (low high : K) (g : K → V) (hl : Whole low) (hh : Whole high) :
    (∃ k : Int, low ≤ k ∧ k ≤ high ∧ f k ≠ g k) ∨ sum f low high = sum g low high :=
  termwise (· = ·) f g hl hh rfl (by grind)

theorem sum_linear (f : K → V) (low high factor : K) (g : K → V) (hl : Whole low) (hh : Whole high) :
    sum (fun k => f k + factor • g k) low high = sum f low high + factor • sum g low high := by
  refine upwards (fun h => sum (fun k => f k + factor • g k) low h = sum f low h + factor • sum g low h) hl hh ?_ ?_
  · intro h w lt
    rw [sum_none _ hl w lt, sum_none f hl w lt, sum_none g hl w lt]
    exact same_vector fun _ => by simp only [add_left, smul_left, zero_left]; grind
  · intro h w le ih
    rw [sum_step _ hl w le, sum_step f hl w le, sum_step g hl w le, ih]
    exact same_vector fun _ => by simp only [add_left, smul_left]; grind

theorem sum_telescope (g : K → V) (low high : K) (hl : Whole low) (hh : Whole high) :
    high + 1 < low ∨ sum (fun k => g (k + 1) + -g k) low high = g (high + 1) + -g low := unless_lt <| by
  refine upwards (fun h => low ≤ h + 1 → sum (fun k => g (k + 1) + -g k) low h = g (h + 1) + -g low) hl hh ?_ ?_
  · intro h w lt le
    rw [sum_none _ hl w lt, show h + 1 = low by have := w.discrete hl lt; grind]
    exact same_vector fun _ => by simp only [add_left, neg_left, zero_left]; grind
  · intro h w le ih _
    rw [sum_step _ hl w le, ih (by grind), show h + -1 + 1 = h by grind]
    exact same_vector fun _ => by simp only [add_left, neg_left]; grind

theorem sum_reflect (f : K → V) (low high ends : K) (hl : Whole low) (hh : Whole high) (he : Whole ends) :
    sum f low high = sum (fun k => f (ends + -k)) (ends + -high) (ends + -low) := by
  refine upwards (fun h => sum f low h = sum (fun k => f (ends + -k)) (ends + -h) (ends + -low)) hl hh ?_ ?_
  · intro h w lt; rw [sum_none f hl w lt, sum_none _ (he.add w.neg) (he.add hl.neg) (by grind)]
  · intro h w le ih
    rw [sum_step f hl w le, ih, (sum_first _ (ends + -h) _ (he.add w.neg) (he.add hl.neg)).resolve_left (by grind),
      show ends + -(h + -1) = ends + -h + 1 by grind, show ends + -(ends + -h) = h by grind]
    exact same_vector fun _ => by simp only [add_left]; grind

end Proofaudit.Fact
