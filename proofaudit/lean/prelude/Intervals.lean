import Proofaudit.Facts
/-! Interval arithmetic with rational ends. -/
open Lean.Grind Std
namespace Proofaudit
variable {K : Type} [OrderedField K] {x y : K}

/-! ### The rationals inside the field -/

def ofRat (q : Rat) : K := (q.num : K) / (q.den : K)

theorem ofRat_mkRat (n : Int) {d : Nat} (proper : d ≠ 0) : (ofRat (mkRat n d) : K) = (n : K) / (d : K) := by
  have cross := congrArg (fun k : Int => (k : K))
    ((Rat.mkRat_eq_iff (mkRat n d).den_nz proper).mp (Rat.mkRat_self (mkRat n d)))
  simp only [Ring.intCast_mul, Ring.intCast_natCast] at cross
  have := Field.natCast_ne_zero (α := K) proper; have := Field.natCast_ne_zero (α := K) (mkRat n d).den_nz
  unfold ofRat
  generalize ((mkRat n d).num : K) = a, ((mkRat n d).den : K) = b, (n : K) = c, (d : K) = e at *; grind

theorem ofRat_add (p q : Rat) : (ofRat (p + q) : K) = ofRat p + ofRat q := by
  rw [Rat.add_def', ofRat_mkRat _ (Nat.mul_ne_zero p.den_nz q.den_nz)]
  have := Field.natCast_ne_zero (α := K) p.den_nz; have := Field.natCast_ne_zero (α := K) q.den_nz
  simp only [ofRat, Ring.intCast_add, Ring.intCast_mul, Ring.intCast_natCast, Semiring.natCast_mul]
  generalize (p.num : K) = a, (p.den : K) = b, (q.num : K) = c, (q.den : K) = e at *; grind

theorem ofRat_mul (p q : Rat) : (ofRat (p * q) : K) = ofRat p * ofRat q := by
  rw [Rat.mul_def', ofRat_mkRat _ (Nat.mul_ne_zero p.den_nz q.den_nz)]
  simp only [ofRat, Ring.intCast_mul, Semiring.natCast_mul, Field.div_eq_mul_inv, Field.inv_mul]; grind

theorem ofRat_nat (n : Nat) : (ofRat (n : Rat) : K) = n := by
  simp only [ofRat, Rat.num_natCast, Rat.den_natCast, Ring.intCast_natCast, Semiring.natCast_one]; grind

theorem ofRat_zero : (ofRat 0 : K) = 0 := (ofRat_nat 0).trans Semiring.natCast_zero
theorem ofRat_one : (ofRat 1 : K) = 1 := (ofRat_nat 1).trans Semiring.natCast_one
theorem ofRat_neg (q : Rat) : (ofRat (-q) : K) = -ofRat q := by
  have := ofRat_add (K := K) (-q) q; rw [Rat.neg_add_cancel, ofRat_zero] at this; grind
theorem ofRat_inv (q : Rat) : (ofRat q⁻¹ : K) = (ofRat q)⁻¹ := by
  by_cases zero : q = 0
  · rw [zero, Rat.inv_zero, ofRat_zero, Field.inv_zero]
  · exact Field.eq_inv_of_mul_eq_one (by rw [← ofRat_mul, Rat.inv_mul_cancel q zero, ofRat_one])

theorem ofRat_nonneg {q : Rat} (h : 0 ≤ q) : (0 : K) ≤ ofRat q := by
  rw [ofRat, Field.div_eq_mul_inv]
  exact OrderedRing.mul_nonneg (OrderedRing.nonneg_intCast_of_nonneg _ (Rat.num_nonneg.mpr h))
    (Field.IsOrdered.inv_nonneg_iff.mpr OrderedRing.natCast_nonneg)
theorem ofRat_le {p q : Rat} (h : p ≤ q) : (ofRat p : K) ≤ ofRat q := by
  have := ofRat_nonneg (K := K) (q := q + -p) (by grind); rw [ofRat_add, ofRat_neg] at this; grind
theorem ofRat_pos {q : Rat} (h : 0 < q) : (0 : K) < ofRat q := by
  have := ofRat_nonneg (K := K) (q := q) (by grind)
  have := ofRat_mul (K := K) q q⁻¹; rw [Rat.mul_inv_cancel q (by grind), ofRat_one] at this
  have : (ofRat q : K) ≠ 0 := fun zero => by rw [zero] at this; grind
  grind

/-! ### Intervals -/

/-- An end that is `none` is infinite. -/
structure Interval where
  low : Option Rat
  high : Option Rat

structure Within (x : K) (I : Interval) : Prop where
  low : ∀ q, I.low = some q → ofRat q ≤ x
  high : ∀ q, I.high = some q → x ≤ ofRat q

def both (f : Rat → Rat → Rat) : Option Rat → Option Rat → Option Rat
  | some p, some q => some (f p q)
  | _, _ => none

private theorem both_some {f a b r} (h : both f a b = some r) : ∃ p q, a = some p ∧ b = some q ∧ r = f p q := by
  unfold both at h; grind

namespace Interval
def everything : Interval := ⟨none, none⟩
def point (q : Rat) : Interval := ⟨some q, some q⟩
def neg (I : Interval) : Interval := ⟨I.high.map (-·), I.low.map (-·)⟩
def add (I J : Interval) : Interval := ⟨both (· + ·) I.low J.low, both (· + ·) I.high J.high⟩
def hull (I J : Interval) : Interval := ⟨both min I.low J.low, both max I.high J.high⟩
def isNonneg (I : Interval) : Bool := I.low.any (0 ≤ ·)
def isPos (I : Interval) : Bool := I.low.any (0 < ·)

/-- A lower bound for a number in `I` that is known not to be negative. -/
def floor (I : Interval) : Rat := max (I.low.getD 0) 0
def posPart (I : Interval) : Interval := ⟨some I.floor, I.high⟩
def posMul (I J : Interval) : Interval := ⟨some (I.floor * J.floor), both (· * ·) I.high J.high⟩
def posInv (I : Interval) : Interval := ⟨some ((I.high.map (·⁻¹)).getD 0), I.low.map (·⁻¹)⟩
def posPow (I : Interval) (n : Nat) : Interval := ⟨some (I.floor ^ n), I.high.map (· ^ n)⟩

/-- Applies `f` to a number that is not negative, and `g` to the opposite of one that is. -/
def bySign (I : Interval) (f g : Interval → Interval) : Interval :=
  if I.isNonneg then f I else if I.neg.isNonneg then g I.neg else (f I).hull (g I.neg)

def scaled (I J : Interval) : Interval := J.bySign I.posMul fun J => (I.posMul J).neg
def mul (I J : Interval) : Interval := I.bySign (·.scaled J) fun I => (I.scaled J).neg
def abs (I : Interval) : Interval := I.bySign posPart posPart
def pow (I : Interval) (n : Nat) : Interval :=
  I.bySign (·.posPow n) fun I => if n % 2 = 0 then I.posPow n else (I.posPow n).neg
def inv (I : Interval) : Interval := if I.isPos then I.posInv else if I.neg.isPos then I.neg.posInv.neg else everything
def larger (I J : Interval) : Interval := ⟨(both max I.low J.low).or (I.low.or J.low), both max I.high J.high⟩
def whenPos (I J : Interval) : Interval := if I.isPos then J else everything
end Interval

private theorem mul_le_mul {a b : K} (ha : 0 ≤ a) (hb : 0 ≤ b) (l : a ≤ x) (r : b ≤ y) : a * b ≤ x * y := by
  have := OrderedRing.mul_le_mul_of_nonneg_right l hb
  have := OrderedRing.mul_le_mul_of_nonneg_left r (show 0 ≤ x by grind); grind

private theorem inv_le_inv (pos : 0 < x) (le : x ≤ y) : y⁻¹ ≤ x⁻¹ := by
  have hx := Field.IsOrdered.inv_pos_iff.mpr pos; have hy := Field.IsOrdered.inv_pos_iff.mpr (show 0 < y by grind)
  have := OrderedRing.mul_le_mul_of_nonneg_right le (le_of_less (OrderedRing.mul_pos hx hy))
  rwa [show x * (x⁻¹ * y⁻¹) = y⁻¹ by grind, show y * (x⁻¹ * y⁻¹) = x⁻¹ by grind] at this

private theorem pow_le_pow (sign : 0 ≤ x) (le : x ≤ y) : ∀ n : Nat, 0 ≤ x ^ n ∧ x ^ n ≤ y ^ n
  | 0 => by simp only [Semiring.pow_zero]; grind
  | n + 1 => by
    have ⟨low, high⟩ := pow_le_pow sign le n
    simp only [Semiring.pow_succ]; exact ⟨OrderedRing.mul_nonneg low sign, mul_le_mul low sign high le⟩

private theorem ofRat_pow (q : Rat) : ∀ n : Nat, (ofRat (q ^ n) : K) = ofRat q ^ n
  | 0 => by rw [Rat.pow_zero, Semiring.pow_zero, ofRat_one]
  | n + 1 => by rw [Rat.pow_succ, Semiring.pow_succ, ofRat_mul, ofRat_pow q n]

private theorem neg_pow (x : K) : ∀ n : Nat, x ^ n = if n % 2 = 0 then (-x) ^ n else -(-x) ^ n
  | 0 => by simp only [Semiring.pow_zero]; rfl
  | n + 1 => by
    rw [Semiring.pow_succ, Semiring.pow_succ, neg_pow x n]
    generalize (-x) ^ n = a
    split <;> split <;> first | omega | grind

namespace Within
variable {I J : Interval}

theorem as (h : Within x I) (same : y = x) : Within y I := same ▸ h
theorem everything (x : K) : Within x .everything := ⟨nofun, nofun⟩
theorem point (q : Rat) : Within (ofRat q : K) (.point q) := by constructor <;> rintro _ ⟨⟩ <;> grind
theorem nat (K : Type) [OrderedField K] (n : Nat) : Within (OfNat.ofNat n : K) (.point n) :=
  (point _).as (by rw [ofRat_nat, Semiring.ofNat_eq_natCast])

theorem above (h : Within y I) (le : y ≤ x) (rest : Within x J) : Within x ⟨I.low, J.high⟩ :=
  ⟨fun q e => by have := h.low q e; grind, rest.high⟩
theorem below (h : Within y I) (le : x ≤ y) (rest : Within x J) : Within x ⟨J.low, I.high⟩ :=
  ⟨rest.low, fun q e => by have := h.high q e; grind⟩

theorem neg (h : Within x I) : Within (-x) I.neg := by
  constructor <;> intro _ e <;> obtain ⟨q, hq, rfl⟩ := Option.map_eq_some_iff.mp e <;> rw [ofRat_neg]
  · have := h.high q hq; grind
  · have := h.low q hq; grind

theorem add (h : Within x I) (k : Within y J) : Within (x + y) (I.add J) := by
  constructor <;> intro _ e <;> obtain ⟨p, q, hp, hq, rfl⟩ := both_some e <;> rw [ofRat_add]
  · have := h.low p hp; have := k.low q hq; grind
  · have := h.high p hp; have := k.high q hq; grind

theorem hull (h : Within x I ∨ Within x J) : Within x (I.hull J) := by
  constructor <;> intro _ e <;> obtain ⟨p, q, hp, hq, rfl⟩ := both_some e
  · have := ofRat_le (K := K) (show min p q ≤ p by grind); have := ofRat_le (K := K) (show min p q ≤ q by grind)
    have := h.imp (·.low p hp) (·.low q hq); grind
  · have := ofRat_le (K := K) (show p ≤ max p q by grind); have := ofRat_le (K := K) (show q ≤ max p q by grind)
    have := h.imp (·.high p hp) (·.high q hq); grind

theorem nonneg (h : Within x I) (ok : I.isNonneg = true) : 0 ≤ x := by
  obtain ⟨q, e, sign⟩ := (Option.any_eq_true ..).mp ok
  have := h.low q e; have := ofRat_nonneg (K := K) (of_decide_eq_true sign); grind

theorem pos (h : Within x I) (ok : I.isPos = true) : 0 < x := by
  obtain ⟨q, e, sign⟩ := (Option.any_eq_true ..).mp ok
  have := h.low q e; have := ofRat_pos (K := K) (of_decide_eq_true sign); grind

theorem floor (h : Within x I) (sign : 0 ≤ x) : (0 : K) ≤ ofRat I.floor ∧ ofRat I.floor ≤ x := by
  refine ⟨ofRat_nonneg (by unfold Interval.floor; grind), ?_⟩
  rcases show I.floor = 0 ∨ I.low = some I.floor by unfold Interval.floor; cases I.low <;> grind with e | e
  · rwa [e, ofRat_zero]
  · exact h.low _ e

theorem posPart (h : Within x I) (sign : 0 ≤ x) : Within x I.posPart := ⟨by rintro _ ⟨⟩; exact (h.floor sign).2, h.high⟩

theorem posMul (h : Within x I) (k : Within y J) (sx : 0 ≤ x) (sy : 0 ≤ y) : Within (x * y) (I.posMul J) := by
  constructor
  · rintro _ ⟨⟩; rw [ofRat_mul]; exact mul_le_mul (h.floor sx).1 (k.floor sy).1 (h.floor sx).2 (k.floor sy).2
  · intro _ e; obtain ⟨p, q, hp, hq, rfl⟩ := both_some e
    rw [ofRat_mul]; exact mul_le_mul sx sy (h.high p hp) (k.high q hq)

theorem posPow (h : Within x I) (sign : 0 ≤ x) (n : Nat) : Within (x ^ n) (I.posPow n) := by
  constructor
  · rintro _ ⟨⟩; rw [ofRat_pow]; exact (pow_le_pow (h.floor sign).1 (h.floor sign).2 n).2
  · intro _ mapped; obtain ⟨q, e, rfl⟩ := Option.map_eq_some_iff.mp mapped
    rw [ofRat_pow]; exact (pow_le_pow sign (h.high q e) n).2

theorem posInv (h : Within x I) (ok : I.isPos = true) : Within x⁻¹ I.posInv := by
  constructor
  · rintro _ ⟨⟩
    cases e : I.high with
    | none => exact ofRat_zero (K := K) ▸ le_of_less (Field.IsOrdered.inv_pos_iff.mpr (h.pos ok))
    | some q => exact ofRat_inv (K := K) q ▸ inv_le_inv (h.pos ok) (h.high q e)
  · intro _ mapped; obtain ⟨q, e, rfl⟩ := Option.map_eq_some_iff.mp mapped
    rw [ofRat_inv]; exact inv_le_inv (ofRat_pos (by simpa [Interval.isPos, e] using ok)) (h.low q e)

theorem bySign {f g : Interval → Interval} (h : Within x I) (l : 0 ≤ x → Within y (f I))
    (r : 0 ≤ -x → Within y (g I.neg)) : Within y (I.bySign f g) := by
  unfold Interval.bySign
  split
  next ok => exact l (h.nonneg ok)
  split
  next ok => exact r (h.neg.nonneg ok)
  exact hull (Or.imp l r (by grind))

theorem mul (h : Within x I) (k : Within y J) : Within (x * y) (I.mul J) :=
  have scaled {x : K} {I} (h : Within x I) (sx : 0 ≤ x) : Within (x * y) (I.scaled J) :=
    k.bySign (h.posMul k sx) fun sy => (h.posMul k.neg sx sy).neg.as (by grind)
  h.bySign (scaled h) fun sx => (scaled h.neg sx).neg.as (by grind)

theorem abs (h : Within x I) : Within (abs x) I.abs :=
  h.bySign (fun s => (h.posPart s).as (if_pos s)) fun s => (h.neg.posPart s).as (by unfold Proofaudit.abs; grind)

theorem pow (h : Within x I) (n : Nat) : Within (x ^ n) (I.pow n) :=
  h.bySign (h.posPow · n) fun s => by
    rw [neg_pow]; split
    · exact h.neg.posPow s n
    · exact (h.neg.posPow s n).neg

theorem inv (h : Within x I) : Within x⁻¹ I.inv := by
  unfold Interval.inv
  split
  next ok => exact h.posInv ok
  split
  next ok => exact (h.neg.posInv ok).neg.as (by rw [Field.inv_neg]; grind)
  exact everything _

theorem div (h : Within x I) (k : Within y J) : Within (x / y) (I.mul J.inv) := (h.mul k.inv).as (Field.div_eq_mul_inv ..)

theorem max (h : Within x I) (k : Within y J) : Within (max x y) (I.larger J) := by
  refine ⟨fun q e => ?_, (of_max (Within · (I.hull J)) (hull (.inl h)) (hull (.inr k))).high⟩
  have := Fact.max_bounds x y
  have : I.low = some q ∨ J.low = some q := by
    revert e; unfold Interval.larger; cases I.low <;> cases J.low <;> simp [both] <;> grind
  have := this.imp (h.low q) (k.low q); grind

theorem min (h : Within x I) (k : Within y J) : Within (min x y) (I.neg.larger J.neg).neg :=
  (h.neg.max k.neg).neg.as (by dsimp only [Min.min, Max.max]; grind)

theorem whenPos (h : Within x I) (k : 0 < x → Within y J) : Within y (I.whenPos J) := by
  unfold Interval.whenPos; split
  next ok => exact k (h.pos ok)
  exact everything _

theorem not_lt (fact : x < y) (h : Within x I) (k : Within y J) (ok : (I.add J.neg).isNonneg = true) : False := by
  have := (h.add k.neg).nonneg ok; grind
theorem not_le (fact : x ≤ y) (h : Within x I) (k : Within y J) (ok : (I.add J.neg).isPos = true) : False := by
  have := (h.add k.neg).pos ok; grind
theorem not_eq (fact : x = y) (h : Within x I) (k : Within y J) (ok : (I.add J.neg).abs.isPos = true) : False := by
  have := (h.add k.neg).abs.pos ok; unfold Proofaudit.abs at this; grind
theorem not_ne (fact : x ≠ y) (h : Within x I) (k : Within y J) (ok : (I.add J.neg).abs.neg.isNonneg = true) : False := by
  have := (h.add k.neg).abs.neg.nonneg ok; unfold Proofaudit.abs at this; grind
end Within

end Proofaudit
