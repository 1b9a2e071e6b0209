import Proofaudit.Intervals
/-! Enclosures of `sqrt`, `exp` and `log`. Any guess at a root or a logarithm is sound, and a good one is tight. -/
open Lean.Grind Std
namespace Proofaudit
variable {K : Type} [OrderedField K] {x y : K} {I J : Interval}

/-- The lower end of `f` at the lower end, and the upper end of `g` at the upper end. -/
def Interval.ends (I : Interval) (f g : Rat → Interval) : Interval :=
  ⟨I.low.bind fun q => (f q).low, I.high.bind fun q => (g q).high⟩

theorem Within.ends {f g : Rat → Interval} (h : Within x I) (low : ∀ q, ofRat q ≤ x → ∃ z ≤ y, Within z (f q))
    (high : ∀ q, x ≤ ofRat q → ∃ z ≥ y, Within z (g q)) : Within y (I.ends f g) := by
  constructor <;> intro r e <;> obtain ⟨q, hq, hr⟩ := Option.bind_eq_some_iff.mp e
  · obtain ⟨z, le, w⟩ := low q (h.low q hq); have := w.low r hr; grind
  · obtain ⟨z, le, w⟩ := high q (h.high q hq); have := w.high r hr; grind

/-! ### Roots: `sqrt q` lies between `2 q g / (g² + q)` and `(g² + q) / (2 g)`, for any positive `g` -/

def rootAbove (guess q : Rat) : Rat := (guess * guess + q) * (guess + guess)⁻¹

def Interval.sqrt (I : Interval) (low high : Rat) : Interval :=
  if I.isNonneg ∧ 0 < low ∧ 0 < high then
    ⟨some (I.floor * (rootAbove low I.floor)⁻¹), I.high.map (rootAbove high)⟩
  else .everything

private theorem root_above {g : Rat} (q : Rat) (pos : 0 < g) (sign : (0 : K) ≤ ofRat q) :
    (0 : K) < ofRat (rootAbove g q) ∧ (ofRat q : K) ≤ ofRat (rootAbove g q) * ofRat (rootAbove g q) := by
  have pos := ofRat_pos (K := K) pos
  simp only [rootAbove, ofRat_mul, ofRat_add, ofRat_inv]
  generalize (ofRat g : K) = a, (ofRat q : K) = b at *
  have := OrderedRing.mul_pos pos pos
  refine ⟨OrderedRing.mul_pos (by grind) (Field.IsOrdered.inv_pos_iff.mpr (by grind)), ?_⟩
  have inverse := Field.mul_inv_cancel (a := a + a) (by grind)
  generalize (a + a)⁻¹ = c at *
  have := OrderedRing.sq_nonneg (a := (a * a - b) * c)
  rw [show (a * a + b) * c * ((a * a + b) * c) = ((a * a - b) * c) ^ 2 + b by grind]
  generalize ((a * a - b) * c) ^ 2 = d at *; grind

theorem Within.sqrt [Sqrt K] (h : Within x I) (low high : Rat) : Within (sqrt x) (I.sqrt low high) := by
  unfold Interval.sqrt; split
  case isFalse => exact everything _
  case isTrue ok =>
    have sign := h.nonneg ok.1
    constructor
    · rintro _ ⟨⟩
      have ⟨least, le⟩ := h.floor sign
      have ⟨pos, above⟩ := root_above (K := K) I.floor ok.2.1 least
      refine le_of_squares (Sqrt.nonneg x sign) ?_
      rw [Sqrt.mul_self x sign, ofRat_mul, ofRat_inv]
      generalize (ofRat (rootAbove low I.floor) : K) = r, (ofRat I.floor : K) = q at *
      have := OrderedRing.mul_le_mul_of_nonneg_right above (OrderedRing.mul_nonneg least (OrderedRing.sq_nonneg (a := r⁻¹)))
      rw [show r * r * (q * r⁻¹ ^ 2) = q by grind, show q * (q * r⁻¹ ^ 2) = q * r⁻¹ * (q * r⁻¹) by grind] at this
      exact Std.le_trans this le
    · intro _ mapped; obtain ⟨q, e, rfl⟩ := Option.map_eq_some_iff.mp mapped
      have ⟨pos, above⟩ := root_above (K := K) q ok.2.2 (Std.le_trans sign (h.high q e))
      exact le_of_squares (le_of_less pos) (by rw [Sqrt.mul_self x sign]; exact Std.le_trans (h.high q e) above)

/-! ### Exponentials: `(1 + q / 2ᵏ) ^ 2ᵏ ≤ exp q`, by squaring in fixed point and rounding down -/

def unit : Nat := 2 ^ 256 * 2 ^ 256

noncomputable def squarings (start k : Nat) : Nat := k.rec start fun _ n => Nat.div (Nat.mul n n) unit

/-- A larger argument is cut down, which keeps the numbers short. -/
noncomputable def expBelow (q : Rat) : Rat :=
  squarings ((1 + min q 10000 * ((2 ^ 160 : Nat) : Rat)⁻¹) * unit).floor.toNat 160 * (unit : Rat)⁻¹

noncomputable def Interval.exp (I : Interval) : Interval :=
  ⟨some ((I.low.map expBelow).getD 0), I.high.bind fun q => (Interval.mk (some (expBelow (-q))) none).inv.high⟩

noncomputable def Interval.log (I : Interval) (low high : Rat) : Interval :=
  I.whenPos <| I.ends
    (fun q => (point q).whenPos ((point (low + 1)).add ((point low).exp.mul (point q).inv).neg))
    (fun q => (point (high + -1)).add ((point q).mul (point high).neg.exp))

theorem Within.nat_power [Powers K] (k : Nat) (same : y = OfNat.ofNat k) (h : Within x I) : Within (x ^ y) (I.pow k) :=
  (h.pow k).as (by rw [same, Semiring.ofNat_eq_natCast k, power_nat])

theorem Within.inv_nat_power [Powers K] (k : Nat) (same : y = -OfNat.ofNat k) (h : Within x I) :
    Within (x ^ y) (I.pow k).inv := (h.pow k).inv.as (by rw [same, Semiring.ofNat_eq_natCast k, power_neg])

variable [Exp K]

private theorem squarings_le {start : Nat} (h : (start : K) ≤ exp x * unit) (k : Nat) :
    (squarings start k : K) ≤ exp (x * (2 ^ k : Nat)) * unit := by
  induction k with
  | zero => rwa [Nat.pow_zero, Semiring.natCast_one, Semiring.mul_one]
  | succ k ih =>
    have pos : (0 : K) < (unit : K) := OrderedRing.pos_natCast_of_pos _ (by decide +kernel)
    have rounded := OrderedRing.natCast_le_natCast_of_le (R := K) _ _
      (Nat.div_mul_le_self (squarings start k * squarings start k) unit)
    have sign := (Natural.cast K (squarings start k)).nonneg
    rw [Nat.pow_succ, Nat.mul_two, Semiring.natCast_add, Semiring.left_distrib, Exp.add]
    rw [Semiring.natCast_mul, Semiring.natCast_mul] at rounded
    refine (Field.IsOrdered.mul_le_mul_iff_of_pos_right pos).mp (Std.le_trans rounded ?_)
    generalize exp (x * ((2 ^ k : Nat) : K)) = e, (squarings start k : K) = n, (unit : K) = u at *
    have := OrderedRing.mul_nonneg (a := e * u - n) (b := e * u + n) (by grind) (by grind); grind

theorem expBelow_le (q : Rat) : (ofRat (expBelow q) : K) ≤ exp (ofRat q) := by
  have pos : (0 : K) < (unit : K) := OrderedRing.pos_natCast_of_pos _ (by decide +kernel)
  have cut := (Fact.exp_monotone _ _).resolve_left (Std.not_lt.mpr (ofRat_le (K := K) (show min q 10000 ≤ q by grind)))
  refine Std.le_trans ?_ cut
  rw [expBelow, ofRat_mul, ofRat_inv, ofRat_nat, ofRat_nat]
  generalize min q 10000 = p, 160 = k
  have split : (ofRat p : K) = ofRat (p * ((2 ^ k : Nat) : Rat)⁻¹) * (2 ^ k : Nat) := by
    rw [ofRat_mul, ofRat_inv, ofRat_nat, Semiring.mul_assoc,
      Field.inv_mul_cancel (Field.natCast_ne_zero (Nat.ne_of_gt (Nat.two_pow_pos k))), Semiring.mul_one]
  rw [split, ← Field.IsOrdered.mul_le_mul_iff_of_pos_right pos, Semiring.mul_assoc, Field.inv_mul_cancel (ne_of_pos pos),
    Semiring.mul_one]
  generalize p * ((2 ^ k : Nat) : Rat)⁻¹ = small
  refine squarings_le ?_ k
  have tangent := OrderedRing.mul_le_mul_of_nonneg_right (Exp.tangent (ofRat small : K)) (le_of_less pos)
  rcases Int.le_total 0 ((1 + small) * unit).floor with sign | sign
  · have := ofRat_le (K := K) (Rat.floor_le ((1 + small) * unit))
    rw [← Int.toNat_of_nonneg sign, Rat.intCast_natCast, ofRat_nat, ofRat_mul, ofRat_add, ofRat_one, ofRat_nat] at this
    exact Std.le_trans this tangent
  · rw [Int.toNat_of_nonpos sign, Semiring.natCast_zero]; exact le_of_less (OrderedRing.mul_pos (Fact.exp_pos _) pos)

theorem Within.exp (h : Within x I) : Within (exp x) I.exp := by
  have below {q : Rat} {x : K} (le : ofRat q ≤ x) : ofRat (expBelow q) ≤ Exp.exp x :=
    Std.le_trans (expBelow_le q) ((Fact.exp_monotone _ _).resolve_left (Std.not_lt.mpr le))
  constructor
  · rintro _ ⟨⟩
    cases e : I.low with
    | none => exact ofRat_zero (K := K) ▸ le_of_less (Fact.exp_pos x)
    | some q => exact below (h.low q e)
  · intro r e; obtain ⟨q, hq, hr⟩ := Option.bind_eq_some_iff.mp e
    have opposite : Within (Exp.exp (-x)) ⟨some (expBelow (-q)), none⟩ :=
      ⟨fun _ e => Option.some.inj e ▸ below (by have := h.high q hq; rw [ofRat_neg]; grind), nofun⟩
    exact (opposite.inv.as (Field.eq_inv_of_mul_eq_one (Fact.exp_neg x))).high r hr

theorem Within.log (h : Within x I) (low high : Rat) : Within (log x) (I.log low high) :=
  h.whenPos fun pos => h.ends
    (fun q le => by
      by_cases sign : (0 : K) < ofRat q
      · refine ⟨_, ?_, (point q).whenPos fun _ => (point (low + 1)).add ((point (K := K) low).exp.mul (point q).inv).neg⟩
        have tangent := Exp.tangent (ofRat low + -Exp.log (ofRat q : K))
        have := Fact.log_monotone (ofRat q) x
        rw [Exp.add, Field.eq_inv_of_mul_eq_one (a := Exp.exp (-Exp.log (ofRat q : K))) (b := ofRat q)
          (by have := Fact.exp_neg (Exp.log (ofRat q : K)); have := Exp.exp_log _ sign; grind)] at tangent
        rw [ofRat_add, ofRat_one]
        generalize Exp.exp (ofRat low : K) * (ofRat q)⁻¹ = z at *; grind
      · exact ⟨_, Std.le_refl _, (point (K := K) q).whenPos fun p => absurd p sign⟩)
    (fun q le => ⟨_, by
      have tangent := Exp.tangent (Exp.log x + -ofRat high)
      rw [Exp.add, Exp.exp_log x pos] at tangent
      have := OrderedRing.mul_le_mul_of_nonneg_right le (le_of_less (Fact.exp_pos (-ofRat high : K)))
      rw [ofRat_add, ofRat_neg, ofRat_one]; grind,
      (point (high + -1)).add ((point q).mul (point (K := K) high).neg.exp)⟩)

theorem Within.power [Powers K] [RealPowers K] (base : Within x I) (h : Within (Exp.exp (y * Exp.log x)) J) :
    Within (x ^ y) (I.whenPos J) := base.whenPos fun pos => h.as (RealPowers.positive x y pos)

end Proofaudit
