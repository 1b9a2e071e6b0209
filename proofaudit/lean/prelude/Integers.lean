import Proofaudit.Identities
/-! The integers inside the field, and sums over them. -/
open Lean.Grind Std
namespace Proofaudit
open InnerSpace
variable {K : Type} [OrderedField K] {x y : K} {f : K → K}

theorem cast_injective {m n : Nat} (h : (m : K) = n) : m = n :=
  Nat.le_antisymm (OrderedRing.le_of_natCast_le_natCast (R := K) m n (by grind))
    (OrderedRing.le_of_natCast_le_natCast (R := K) n m (by grind))

theorem Natural.cast (K : Type) [OrderedField K] (n : Nat) : Natural (n : K) := ⟨n, rfl⟩
theorem Natural.nat (K : Type) [OrderedField K] (n : Nat) : Natural (OfNat.ofNat n : K) := ⟨n, Semiring.ofNat_eq_natCast n⟩
theorem Natural.nonneg : Natural x → 0 ≤ x | ⟨_, h⟩ => h ▸ OrderedRing.natCast_nonneg
theorem Natural.whole : Natural x → Whole x | ⟨n, h⟩ => ⟨n, by rw [h, Ring.intCast_natCast]⟩
theorem Natural.at (P : K → Prop) (all : ∀ n : Nat, P n) : Natural x → P x | ⟨n, h⟩ => h ▸ all n
theorem Natural.add : Natural x → Natural y → Natural (x + y)
  | ⟨m, h⟩, ⟨n, k⟩ => ⟨m + n, by rw [h, k, Semiring.natCast_add]⟩
theorem Natural.mul : Natural x → Natural y → Natural (x * y)
  | ⟨m, h⟩, ⟨n, k⟩ => ⟨m * n, by rw [h, k, Semiring.natCast_mul]⟩
theorem Natural.pow (n : Nat) : Natural x → Natural (x ^ n) | ⟨m, h⟩ => ⟨m ^ n, by rw [h, Semiring.natCast_pow]⟩
theorem Natural.power [Powers K] (h : Natural x) : Natural y → Natural (x ^ y)
  | ⟨n, k⟩ => by rw [k, power_nat]; exact h.pow n
theorem Natural.abs (h : Natural x) : Natural (abs x) := by rwa [Proofaudit.abs, if_pos h.nonneg]

theorem Whole.cast (K : Type) [OrderedField K] (k : Int) : Whole (k : K) := ⟨k, rfl⟩
theorem Whole.at (P : K → Prop) (all : ∀ k : Int, P k) : Whole x → P x | ⟨k, h⟩ => h ▸ all k
theorem Whole.neg : Whole x → Whole (-x) | ⟨m, h⟩ => ⟨-m, by rw [h, Ring.intCast_neg]⟩
theorem Whole.add : Whole x → Whole y → Whole (x + y) | ⟨m, h⟩, ⟨n, k⟩ => ⟨m + n, by rw [h, k, Ring.intCast_add]⟩
theorem Whole.mul : Whole x → Whole y → Whole (x * y) | ⟨m, h⟩, ⟨n, k⟩ => ⟨m * n, by rw [h, k, Ring.intCast_mul]⟩
theorem Whole.pow (n : Nat) : Whole x → Whole (x ^ n) | ⟨m, h⟩ => ⟨m ^ n, by rw [h, Ring.intCast_pow]⟩
theorem Whole.power [Powers K] (h : Whole x) : Natural y → Whole (x ^ y)
  | ⟨n, k⟩ => by rw [k, power_nat]; exact h.pow n
theorem Whole.abs (h : Whole x) : Whole (abs x) := by unfold Proofaudit.abs; split; exact h; exact h.neg

theorem Whole.natural : Whole x → 0 ≤ x → Natural x
  | ⟨k, h⟩, sign => ⟨k.toNat, by
    have := OrderedRing.le_of_intCast_le_intCast (R := K) 0 k (by rwa [Ring.intCast_zero, ← h])
    rw [h, ← Ring.intCast_natCast, Int.toNat_of_nonneg this]⟩

theorem Whole.steps (hx : Whole x) (hy : Whole y) (le : x ≤ y) : ∃ n : Nat, y = x + n :=
  have ⟨n, h⟩ := (hy.add hx.neg).natural (by grind)
  ⟨n, by grind⟩

theorem Whole.discrete (hx : Whole x) (hy : Whole y) (lt : x < y) : x + 1 ≤ y := by
  obtain ⟨_ | n, h⟩ := hx.steps hy (by grind)
  · rw [Semiring.natCast_zero] at h; grind
  · have := (Natural.cast K n).nonneg; rw [Semiring.natCast_succ] at h; grind

theorem of_max (P : K → Prop) (hx : P x) (hy : P y) : P (max x y) := by dsimp only [max]; split <;> assumption
theorem of_min (P : K → Prop) (hx : P x) (hy : P y) : P (min x y) := by dsimp only [min]; split <;> assumption
omit [OrderedField K] in
theorem of_if (P : K → Prop) (c : Prop) (hx : P x) (hy : P y) : P (piecewise c x y) := by
  unfold piecewise; split <;> assumption

section
variable {M : Type} [Add M] [OfNat M 0] {low high : K}

theorem sum_terms (f : K → M) (n : Nat) (count : high + 1 = low + n) : sum f low high = firstTerms f low n := by
  have h : ∃ n : Nat, high + 1 = low + n := ⟨n, count⟩
  rw [sum, dif_pos h, cast_injective (K := K) (m := h.choose) (n := n) (by have := h.choose_spec; grind)]

theorem sum_none (f : K → M) (hl : Whole low) (hh : Whole high) (lt : high < low) : sum f low high = 0 := by
  have := hh.discrete hl lt
  unfold sum; split
  next h =>
    have := h.choose_spec; have := (Natural.cast K h.choose).nonneg
    rw [cast_injective (K := K) (m := h.choose) (n := 0) (by rw [Semiring.natCast_zero]; grind)]; rfl
  next => rfl

theorem sum_step (f : K → M) (hl : Whole low) (hh : Whole high) (le : low ≤ high) :
    sum f low high = sum f low (high + -1) + f high := by
  obtain ⟨n, h⟩ := hl.steps hh le
  rw [sum_terms f (n + 1) (by rw [Semiring.natCast_succ]; grind), sum_terms (high := high + -1) f n (by grind), h]; rfl
end

theorem Whole.one : Whole (1 : K) := (Natural.nat K 1).whole

/-- Induction on the upper limit of a sum. -/
theorem upwards {low high : K} (P : K → Prop) (hl : Whole low) (hh : Whole high)
    (empty : ∀ h, Whole h → h < low → P h) (step : ∀ h, Whole h → low ≤ h → P (h + -1) → P h) : P high := by
  by_cases lt : high < low
  · exact empty _ hh lt
  obtain ⟨n, rfl⟩ := hl.steps hh (by grind)
  clear hh lt
  have whole (n : Nat) := hl.add (Natural.cast K n).whole
  have sign (n : Nat) := (Natural.cast K n).nonneg
  induction n with
  | zero =>
    exact step _ (whole 0) (by have := sign 0; grind)
      (empty _ ((whole 0).add Whole.one.neg) (by rw [Semiring.natCast_zero]; grind))
  | succ n ih =>
    refine step _ (whole _) (by have := sign (n + 1); grind) ?_
    rwa [Semiring.natCast_succ, show low + (n + 1) + -1 = low + n by grind]

theorem Whole.sum {low high : K} (hl : Whole low) (hh : Whole high) (all : ∀ k : Int, Whole (f k)) :
    Whole (sum f low high) :=
  upwards (fun h => Whole (Proofaudit.sum f low h)) hl hh
    (fun _ w lt => sum_none f hl w lt ▸ (Natural.nat K 0).whole)
    (fun _ w le ih => sum_step f hl w le ▸ ih.add (w.at (fun k => Whole (f k)) all))

theorem Natural.sum {low high : K} (hl : Whole low) (hh : Whole high) (all : ∀ k : Int, Natural (f k)) :
    Natural (sum f low high) :=
  upwards (fun h => Natural (Proofaudit.sum f low h)) hl hh
    (fun _ w lt => sum_none f hl w lt ▸ Natural.nat K 0)
    (fun _ w le ih => sum_step f hl w le ▸ ih.add (w.at (fun k => Natural (f k)) all))

/-- The field is a space of dimension one, so that each fact on sums is proved once. -/
@[reducible] noncomputable def line (K : Type) [OrderedField K] : InnerSpace K K where
  zero := 0
  smul x y := x * y
  inner x y := x * y
  norm := abs
  comm := by grind
  add_left := by grind
  neg_left := by grind
  zero_left := Semiring.zero_mul
  smul_left := Semiring.mul_assoc
  definite u v h := by have := Field.of_mul_eq_zero h; grind
  norm_nonneg := by unfold abs; grind
  norm_sq := by unfold abs; grind

theorem same_vector {V : Type} [InnerSpace K V] {u v : V} (h : ∀ w, ⟪u, w⟫ = ⟪v, w⟫) : u = v :=
  definite u v (by rw [add_left, neg_left, h]; grind)

end Proofaudit
