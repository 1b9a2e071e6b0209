import Proofaudit.Polynomials
/-! Decides identities with quotients, roots and inner products, and refutes facts by a sum that is zero. -/
open Lean.Grind Std
namespace Proofaudit
open InnerSpace
noncomputable section
variable {K : Type} [OrderedField K] {ρ : Nat → K} {a b x y : K} {p q : Form} {i : Nat}
variable {V : Type} [InnerSpace K V] {u v : V}

/-! ### Naming the atoms -/

def nth {α : Type} (otherwise : α) (xs : List α) (k : Nat) : α := xs.getD k otherwise

/-- `R i x₀ → R (i + 1) x₁ → ... → C`. -/
def Each {α : Type} (R : Nat → α → Prop) (C : Prop) (xs : List α) : Nat → Prop :=
  xs.rec (fun _ => C) (fun x _ rest i => R i x → rest (Nat.succ i))

theorem each {α : Type} {R : Nat → α → Prop} {C : Prop} {d : α} {xs : List α}
    (all : ∀ k < xs.length, R (i + k) (nth d xs k)) (h : Each R C xs i) : C := by
  induction xs generalizing i with
  | nil => exact h
  | cons x xs ih =>
    refine ih (i := i + 1) (fun k hk => ?_) (h (all 0 (Nat.succ_pos _)))
    rw [Nat.add_right_comm]; exact all (k + 1) (Nat.succ_lt_succ hk)

/-- The variables from `start` on stand for `values`. -/
structure From (ρ : Nat → K) (start : Nat) (values : Nat → K) : Prop where
  value : ∀ k, ρ (start + k) = values k

theorem atoms (K : Type) [OrderedField K] {C : Prop} (xs : List K) (n : Nat) (count : xs.length = n) (rest : Nat → K)
    (h : ∀ ρ : Nat → K, From ρ n rest → Each (fun i x => Rep ρ x (.var i)) C xs (nat_lit 0)) : C :=
  let ρ k := if k < xs.length then nth 0 xs k else rest (k - xs.length)
  each (d := 0) (fun k hk => (Rep.var ρ _).as (by simp [ρ, hk])) (h ρ ⟨fun k => by subst count; simp [ρ]; omega⟩)

def noMore (_ : Nat) : K := 0

/-! ### Vectors -/

/-- The table of inner products of `basis`, row by row, and then `rest`. -/
def gram (basis : List V) (rest : Nat → K) (k : Nat) : K :=
  let n := basis.length
  if k < n * n then ⟪nth 0 basis (k / n), nth 0 basis (k % n)⟫ else rest (k - n * n)

def entry (start n i j : Nat) : Form :=
  (Nat.ble n j).rec (.var (Nat.add start (Nat.add (Nat.mul n i) j))) .zero

def entries (start n i j : Nat) : Form := (Nat.ble i j).rec (entry start n j i) (entry start n i j)

structure Gram (ρ : Nat → K) (β : Nat → V) (table : Nat → Nat → Form) : Prop where
  value : ∀ i j, Rep ρ ⟪β i, β j⟫ (table i j)

/-- `f` gives the inner product of `v` with any vector, from those of the vectors `β i`. -/
structure Lin (ρ : Nat → K) (β : Nat → V) (v : V) (f : (Nat → Form) → Form) : Prop where
  value : ∀ w g, (∀ i, Rep ρ ⟪β i, w⟫ (g i)) → Rep ρ ⟪v, w⟫ (f g)

def Span := (Nat → Form) → Form
def Span.unit (i : Nat) : Span := fun g => g i
def Span.zero : Span := fun _ => .zero
def Span.add (f h : Span) : Span := fun g => (f g).add (h g)
def Span.neg (f : Span) : Span := fun g => (f g).neg
def Span.smul (p : Form) (f : Span) : Span := fun g => p.mul (f g)
def Span.inner (table : Nat → Nat → Form) (f h : Span) : Form := f fun i => h (table i)

theorem vectors {C : Prop} {basis : List V} {rest : Nat → K} {start : Nat} (here : From ρ start (gram basis rest))
    (n : Nat) (count : basis.length = n)
    (h : ∀ β : Nat → V, Gram ρ β (entries start n) → From ρ (Nat.add start (Nat.mul n n)) rest →
      Each (fun i v => Lin ρ β v (Span.unit i)) C basis (nat_lit 0)) : C := by
  subst count
  have ordered (i j) (le : i ≤ j) : Rep ρ ⟪nth 0 basis i, nth 0 basis j⟫ (entry start basis.length i j) := by
    unfold entry
    cases outside : Nat.ble basis.length j
    · have hj : j < basis.length := Nat.lt_of_not_le (Nat.not_le_of_not_ble_eq_true (by simp [outside]))
      have := Nat.mul_le_mul_left basis.length (show i + 1 ≤ basis.length by omega)
      refine (Rep.var ρ _).as (Eq.trans ?_ (here.value (basis.length * i + j)).symm)
      rw [gram, if_pos (by grind), Nat.mul_add_div (by omega), Nat.mul_add_mod, Nat.div_eq_of_lt hj,
        Nat.mod_eq_of_lt hj]; rfl
    · refine (Rep.zero ρ).as ?_
      rw [comm, show nth 0 basis j = 0 by simp [nth, Nat.le_of_ble_eq_true outside], zero_left]
  refine each (d := 0) (fun k _ => ⟨fun w g hg => by rw [Nat.zero_add]; exact hg k⟩)
    (h (nth 0 basis) ⟨fun i j => ?_⟩ ⟨fun k => ?_⟩)
  · unfold entries
    cases le : Nat.ble i j
    · exact (ordered j i (Nat.le_of_not_le (Nat.not_le_of_not_ble_eq_true (by simp [le])))).as (comm _ _)
    · exact ordered i j (Nat.le_of_ble_eq_true le)
  · show ρ (start + basis.length * basis.length + k) = _
    rw [Nat.add_assoc, here.value, gram, if_neg (by omega), Nat.add_sub_cancel_left]

section
variable {β : Nat → V} {f h : Span} {table : Nat → Nat → Form}
theorem Lin.as (l : Lin ρ β v f) (same : u = v) : Lin ρ β u f := same ▸ l
theorem Lin.zero (_ : Gram ρ β table) : Lin ρ β 0 Span.zero := ⟨fun w _ _ => (Rep.zero ρ).as (zero_left w)⟩
theorem Lin.add (l : Lin ρ β u f) (r : Lin ρ β v h) : Lin ρ β (u + v) (f.add h) :=
  ⟨fun w g hg => ((l.value w g hg).add (r.value w g hg)).as (add_left ..)⟩
theorem Lin.neg (l : Lin ρ β v f) : Lin ρ β (-v) f.neg := ⟨fun w g hg => (l.value w g hg).neg.as (neg_left ..)⟩
theorem Lin.smul (t : Rep ρ x p) (l : Lin ρ β v f) : Lin ρ β (x • v) (f.smul p) :=
  ⟨fun w g hg => (t.mul (l.value w g hg)).as (smul_left ..)⟩
theorem Rep.inner (g : Gram ρ β table) (l : Lin ρ β u f) (r : Lin ρ β v h) : Rep ρ ⟪u, v⟫ (Span.inner table f h) :=
  l.value v _ fun i => (r.value (β i) _ fun j => (g.value i j).as (comm ..)).as (comm ..)
end

/-! ### Roots, quotients and powers -/

/-- `x` is the non-negative root of what `q` represents. -/
structure Root (ρ : Nat → K) (x : K) (q : Form) : Prop where
  nonneg : 0 ≤ x
  square : Rep ρ (x * x) q

theorem Root.norm (h : Rep ρ ⟪v, v⟫ q) : Root ρ ‖v‖ q := ⟨norm_nonneg v, h.as (norm_sq v)⟩
theorem Root.abs (h : Rep ρ x q) : Root ρ (abs x) (q.mul q) :=
  ⟨by unfold Proofaudit.abs; grind, (h.mul h).as (by unfold Proofaudit.abs; grind)⟩
theorem Root.sqrt [Sqrt K] (sign : 0 ≤ x) (h : Rep ρ x q) : Root ρ (sqrt x) q :=
  ⟨Sqrt.nonneg x sign, h.as (Sqrt.mul_self x sign)⟩
theorem Root.sq (h : Root ρ x q) : Rep ρ (x ^ (2 : Nat)) q := h.square.as (Semiring.pow_two x)
theorem Root.even (h : Root ρ x q) (k : Nat) : Rep ρ (x ^ Nat.mul 2 k) (q.pow k) :=
  (h.square.pow k).as (by
    show x ^ (2 * k) = _
    rw [Nat.two_mul, Semiring.pow_add, CommSemiring.mul_pow])

theorem Rep.norm_sq {β : Nat → V} {f : Span} {table : Nat → Nat → Form} (g : Gram ρ β table) (l : Lin ρ β v f) :
    Rep ρ (‖v‖ ^ (2 : Nat)) (Span.inner table f f) := (Root.norm (Rep.inner g l l)).sq
theorem Rep.ratio (ρ : Nat → K) (m n : Nat) : Rep ρ (OfNat.ofNat m / OfNat.ofNat n) ((Form.nat m).over n) :=
  (Rep.nat ρ m).over n
theorem Rep.sq (h : Rep ρ x p) : Rep ρ (x ^ (2 : Nat)) (p.mul p) := (h.mul h).as (Semiring.pow_two x)
theorem Rep.div (h : Rep ρ a p) (k : Rep ρ b⁻¹ q) : Rep ρ (a / b) (p.mul q) := (h.mul k).as (Field.div_eq_mul_inv ..)
theorem Rep.inv_mul (h : Rep ρ a⁻¹ p) (k : Rep ρ b⁻¹ q) : Rep ρ (a * b)⁻¹ (p.mul q) := (h.mul k).as (Field.inv_mul ..)
theorem Rep.inv_nat (ρ : Nat → K) (k : Nat) : Rep ρ (OfNat.ofNat k)⁻¹ (Form.one.over k) :=
  ((Rep.nat ρ 1).over k).as (by rw [Field.div_eq_mul_inv, Semiring.one_mul])
theorem inv_pow (x : K) (k : Nat) : (x ^ k)⁻¹ = x⁻¹ ^ k := by
  induction k with
  | zero => simp only [Semiring.pow_zero, Field.inv_one]
  | succ k ih => simp only [Semiring.pow_succ, Field.inv_mul, ih]
theorem Rep.inv_pow (h : Rep ρ a⁻¹ p) (k : Nat) : Rep ρ (a ^ k)⁻¹ (p.pow k) := (h.pow k).as (Proofaudit.inv_pow a k)

theorem power_nat [Powers K] (x : K) (k : Nat) : x ^ (k : K) = x ^ k := by
  rw [← Ring.intCast_natCast, ← Field.zpow_natCast]; exact Powers.integer x k
theorem power_neg [Powers K] (x : K) (k : Nat) : x ^ (-(k : K)) = (x ^ k)⁻¹ := by
  rw [← Ring.intCast_natCast, ← Ring.intCast_neg, ← Field.zpow_natCast, ← Field.zpow_neg]; exact Powers.integer x _
theorem Rep.power [Powers K] (k : Nat) (same : y = OfNat.ofNat k) (h : Rep ρ (x ^ k) q) : Rep ρ (x ^ y) q :=
  h.as (by rw [same, Semiring.ofNat_eq_natCast k, power_nat])
theorem Rep.inv_power [Powers K] (k : Nat) (same : y = -OfNat.ofNat k) (h : Rep ρ x⁻¹ q) : Rep ρ (x ^ y) (q.pow k) :=
  (h.inv_pow k).as (by rw [same, Semiring.ofNat_eq_natCast k, power_neg])

/-! ### Eliminating the variables that stand for inverses and roots -/

/-- `p` times a power of `b`, and that power, where the variable `i` is the inverse of `b`. -/
def Poly.cleared (i : Nat) (b : Form) (p : Poly) : Form × Form :=
  p.rec (.zero, .one) (fun x y => (.of (.c x y), .one)) fun j lo hi _ r =>
    (Nat.beq j i).rec (.of (.n j lo hi), .one) (((Form.of lo).mul (r.2.mul b)).add r.1, r.2.mul b)

/-- The even and the odd part of `p`, where the variable `i` is the root of `s`. -/
def Poly.halves (i : Nat) (s : Form) (p : Poly) : Form × Form :=
  p.rec (.zero, .zero) (fun x y => (.of (.c x y), .zero)) fun j lo hi _ r =>
    (Nat.beq j i).rec (.of (.n j lo hi), .zero) ((Form.of lo).add (r.2.mul s), r.1)

theorem Poly.cleared_sound (hb : Rep ρ b q) (inverse : ρ i * b = 1) (p : Poly) :
    ∃ m, m ≠ 0 ∧ Rep ρ (p.eval ρ * m) (p.cleared i q).1 ∧ Rep ρ m (p.cleared i q).2 := by
  have plain (p : Poly) : ∃ m, m ≠ 0 ∧ Rep ρ (p.eval ρ * m) (.of p) ∧ Rep ρ m .one :=
    ⟨1, by grind, (Rep.of ρ p).as (Semiring.mul_one _), Rep.nat ρ 1⟩
  induction p with
  | z | c => exact plain _
  | n j lo hi _ ih =>
    obtain ⟨m, nonzero, whole, power⟩ := ih
    dsimp only [cleared]
    cases same : Nat.beq j i
    · exact plain _
    · refine ⟨m * b, by grind, (((Rep.of ρ lo).mul (power.mul hb)).add whole).as ?_, power.mul hb⟩
      rw [eval, Nat.eq_of_beq_eq_true same]; grind

theorem Poly.halves_sound (hs : Rep ρ (ρ i * ρ i) q) (p : Poly) :
    ∃ e o, p.eval ρ = e + ρ i * o ∧ Rep ρ e (p.halves i q).1 ∧ Rep ρ o (p.halves i q).2 := by
  have plain (p : Poly) : ∃ e o, p.eval ρ = e + ρ i * o ∧ Rep ρ e (.of p) ∧ Rep ρ o .zero :=
    ⟨_, _, by grind, Rep.of ρ p, Rep.zero ρ⟩
  induction p with
  | z | c => exact plain _
  | n j lo hi _ ih =>
    obtain ⟨e, o, whole, even, odd⟩ := ih
    dsimp only [halves]
    cases same : Nat.beq j i
    · exact plain _
    · refine ⟨_, _, ?_, (Rep.of ρ lo).add (odd.mul hs), even⟩
      rw [eval, Nat.eq_of_beq_eq_true same]; grind

/-- Whatever passes `test` is zero. -/
structure Test (ρ : Nat → K) (test : Poly → Bool) : Prop where
  sound : ∀ p, test p = true → p.eval ρ = 0

def withInverse (test : Poly → Bool) (i : Nat) (b : Form) (p : Poly) : Bool := test (p.trim.cleared i b).1.top
def withRoot (test : Poly → Bool) (i : Nat) (s : Form) (p : Poly) : Bool :=
  p.isZero || (test (p.trim.halves i s).1.top && test (p.trim.halves i s).2.top)

variable {test : Poly → Bool}

theorem Rep.var_eq (h : Rep ρ x (.var i)) : ρ i = x := by
  have := h.value.symm.trans (Rep.var ρ i).value
  rw [show (Form.var i).bottom = 1 from rfl, Semiring.natCast_one] at this; grind

theorem Test.plain (ρ : Nat → K) : Test ρ Poly.isZero := ⟨fun _ => Poly.eval_isZero ρ⟩

theorem Test.inverse (t : Test ρ test) (atom : Rep ρ b⁻¹ (.var i)) (h : Rep ρ b q) (nonzero : b ≠ 0) :
    Test ρ (withInverse test i q) := ⟨fun p ok => by
  obtain ⟨m, hm, whole, _⟩ := p.trim.cleared_sound h (atom.var_eq ▸ Field.inv_mul_cancel nonzero)
  rw [Poly.eval_trim] at whole
  exact (Field.of_mul_eq_zero (whole.eq_zero (t.sound _ ok))).resolve_right hm⟩

theorem Test.root (t : Test ρ test) (atom : Rep ρ x (.var i)) (h : Root ρ x q) : Test ρ (withRoot test i q) :=
  ⟨fun p ok => by
    simp only [withRoot, Bool.or_eq_true, Bool.and_eq_true] at ok
    obtain ⟨e, o, whole, even, odd⟩ := p.trim.halves_sound (i := i) (atom.var_eq ▸ h.square)
    rcases ok with ok | ⟨he, ho⟩
    · exact Poly.eval_isZero ρ ok
    · rw [← Poly.eval_trim, whole, even.eq_zero (t.sound _ he), odd.eq_zero (t.sound _ ho)]; grind⟩

theorem Test.equal (t : Test ρ test) (h : Rep ρ x p) (k : Rep ρ y q) (ok : test (p.add q.neg).top = true) : x = y := by
  have := (h.add k.neg).eq_zero (t.sound _ ok); grind

theorem Test.equal_vectors (t : Test ρ test) (h : Rep ρ ⟪u + -v, u + -v⟫ q) (ok : test q.top = true) : u = v :=
  definite u v (h.eq_zero (t.sound _ ok))

theorem le_of_squares (hy : 0 ≤ y) (h : x * x ≤ y * y) : x ≤ y := Classical.byContradiction fun less => by
  have := OrderedRing.mul_pos (a := x - y) (b := x + y) (by grind) (by grind); grind

theorem Test.equal_roots (t : Test ρ test) (h : Root ρ x p) (k : Root ρ y q) (ok : test (p.add q.neg).top = true) :
    x = y := by
  have := t.equal h.square k.square ok
  have := le_of_squares (x := x) k.nonneg (by grind)
  have := le_of_squares (x := y) h.nonneg (by grind)
  grind

theorem Test.zero_root (t : Test ρ test) (h : Root ρ x p) (ok : test p.top = true) : Rep ρ x .zero :=
  (Rep.zero ρ).as ((Field.of_mul_eq_zero (h.square.eq_zero (t.sound _ ok))).elim id id)

theorem Test.reciprocal (t : Test ρ test) (h : Rep ρ x p) (k : Rep ρ y q)
    (ok : test ((q.mul p).add Form.one.neg).top = true) : Rep ρ x⁻¹ q :=
  k.as (Field.eq_inv_of_mul_eq_one (t.equal (k.mul h) (Rep.nat ρ 1) ok)).symm

theorem ne_of_pos (h : 0 < x) : x ≠ 0 := by grind
theorem ne_of_square (h : x ^ (2 : Nat) ≠ 0) : x ≠ 0 := by grind
theorem ne_of_less (h : a < b) : a ≠ b := by grind
theorem le_of_less (h : a < b) : a ≤ b := by grind
theorem ne_of_factor (h : a ≠ b) (same : b + -a = x * y) : x ≠ 0 := by grind
theorem nonneg_of_gap (h : a ≤ b) (same : b + -a = x) : 0 ≤ x := by grind
theorem nonneg_nat (K : Type) [OrderedField K] (k : Nat) : (0 : K) ≤ OfNat.ofNat k := OrderedRing.ofNat_nonneg k
theorem nonneg_ratio (K : Type) [OrderedField K] (m n : Nat) : (0 : K) ≤ OfNat.ofNat m / OfNat.ofNat n := by
  rw [Field.div_eq_mul_inv]
  exact OrderedRing.mul_nonneg (nonneg_nat K m) (Field.IsOrdered.inv_nonneg_iff.mpr (nonneg_nat K n))

/-! ### Signs -/

inductive Kind where | null | positive | nonneg

def Kind.add : Kind → Kind → Kind
  | null, r | r, null => r
  | nonneg, nonneg => nonneg
  | _, _ => positive
def Kind.mul : Kind → Kind → Kind
  | null, _ | _, null => null
  | positive, positive => positive
  | _, _ => nonneg
def Kind.holds : Kind → K → Prop
  | null, x => x = 0
  | positive, x => 0 < x
  | nonneg, x => 0 ≤ x
def Kind.isPositive (r : Kind) : Bool := r.rec false true false

/-- `q` represents a number of that kind. -/
inductive Sign (ρ : Nat → K) (kind : Kind) (q : Form) : Prop where
  | mk {x : K} (rep : Rep ρ x q) (holds : kind.holds x)

namespace Sign
variable {r s : Kind} {β : Nat → V} {f h : Span} {table : Nat → Nat → Form}

theorem lt (fact : a < b) (l : Rep ρ a p) (r : Rep ρ b q) : Sign ρ .positive (q.add p.neg) :=
  ⟨r.add l.neg, show 0 < _ by grind⟩
theorem le (fact : a ≤ b) (l : Rep ρ a p) (r : Rep ρ b q) : Sign ρ .nonneg (q.add p.neg) :=
  ⟨r.add l.neg, show 0 ≤ _ by grind⟩
theorem zero_lt (fact : 0 < x) (h : Rep ρ x q) : Sign ρ .positive q := ⟨h, fact⟩
theorem zero_le (fact : 0 ≤ x) (h : Rep ρ x q) : Sign ρ .nonneg q := ⟨h, fact⟩
theorem one (ρ : Nat → K) : Sign ρ .positive .one := ⟨Rep.nat ρ 1, OrderedRing.zero_lt_one⟩
theorem ne (fact : a ≠ b) (gap : Rep ρ (b + -a) q) : Sign ρ .positive (q.mul q) :=
  ⟨gap.mul gap, show 0 < _ from Semiring.pow_two (b + -a) ▸ OrderedRing.sq_pos (by grind)⟩
theorem eq (fact : a = b) (l : Rep ρ a p) (r : Rep ρ b q) {m : Form} (k : Rep ρ x m) :
    Sign ρ .null (m.mul (q.add p.neg)) := ⟨k.mul (r.add l.neg), show _ = 0 by grind⟩
theorem square (h : Rep ρ x q) : Sign ρ .nonneg (q.mul q) :=
  ⟨h.mul h, show 0 ≤ _ from Semiring.pow_two x ▸ OrderedRing.sq_nonneg⟩
theorem weight (ρ : Nat → K) (m n : Nat) : Sign ρ .positive ((Form.nat (Nat.succ m)).over (Nat.succ n)) :=
  ⟨(Rep.nat ρ _).over _, by
    have pos (k : Nat) : (0 : K) < OfNat.ofNat k.succ :=
      Semiring.ofNat_eq_natCast (α := K) k.succ ▸ OrderedRing.pos_natCast_of_pos _ k.succ_pos
    rw [Field.div_eq_mul_inv]
    exact OrderedRing.mul_pos (pos m) (Field.IsOrdered.inv_pos_iff.mpr (pos n))⟩

theorem inner_self_nonneg (v : V) : 0 ≤ ⟪v, v⟫ := norm_sq v ▸ OrderedRing.mul_nonneg (norm_nonneg v) (norm_nonneg v)

theorem length (g : Gram ρ β table) (l : Lin ρ β v f) : Sign ρ .nonneg (Span.inner table f f) :=
  ⟨Rep.inner g l l, inner_self_nonneg v⟩
theorem ne_vectors (fact : u ≠ v) (gap : Rep ρ ⟪v + -u, v + -u⟫ q) : Sign ρ .positive q :=
  ⟨gap, show 0 < _ by have := inner_self_nonneg (v + -u); have := definite v u; grind⟩
theorem eq_vectors {w : V} (fact : u = v) (gap : Rep ρ ⟪v + -u, w⟫ q) : Sign ρ .null q :=
  ⟨gap, show _ = 0 by rw [add_left, neg_left, fact]; grind⟩

theorem add : Sign ρ r p → Sign ρ s q → Sign ρ (r.add s) (p.add q)
  | ⟨l, hl⟩, ⟨k, hk⟩ => ⟨l.add k, by cases r <;> cases s <;> simp only [Kind.add, Kind.holds] at * <;> grind⟩
theorem mul : Sign ρ r p → Sign ρ s q → Sign ρ (r.mul s) (p.trim.mul q.trim)
  | ⟨l, hl⟩, ⟨k, hk⟩ => ⟨l.trim.mul k.trim, by
    cases r <;> cases s <;> simp only [Kind.mul, Kind.holds] at * <;>
      first | exact OrderedRing.mul_pos hl hk | (apply OrderedRing.mul_nonneg <;> grind) | grind⟩
theorem scale (h : Sign ρ r q) (m n : Nat) :
    Sign ρ (Kind.positive.mul r) (((Form.nat (Nat.succ m)).over (Nat.succ n)).trim.mul q.trim) := (weight ρ m n).mul h
end Sign

/-- No number is positive by its shape and zero as a polynomial. -/
theorem Test.refute {r : Kind} (t : Test ρ test) (s : Sign ρ r q) (ok : (r.isPositive && test q.top) = true) : False := by
  rw [Bool.and_eq_true] at ok
  obtain ⟨rep, holds⟩ := s
  cases r <;> first | exact ne_of_pos holds (rep.eq_zero (t.sound _ ok.2)) | cases ok.1

section
open Notation
theorem Rep.sub (h : Rep ρ x p) (k : Rep ρ y q) : Rep ρ (x - y) (p.add q.neg) := h.add k.neg
theorem Lin.sub {β : Nat → V} {f h : Span} (l : Lin ρ β u f) (r : Lin ρ β v h) : Lin ρ β (u - v) (f.add h.neg) :=
  l.add r.neg
end

end
end Proofaudit
