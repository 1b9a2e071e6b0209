import Proofaudit.Notions
/-! Polynomials that Lean's kernel can compute with quickly: recursors and `Nat` primitives only. -/
open Lean.Grind Std
namespace Proofaudit
noncomputable section

/-- `c a b` is the integer `a - b`, and `n i lo hi` is `lo + xᵢ * hi`. Lower indices are kept outermost. -/
inductive Poly where
  | z | c (a b : Nat) | n (i : Nat) (lo hi : Poly)

namespace Poly
def addC (a b : Nat) (p : Poly) : Poly :=
  p.rec (c a b) (fun x y => c (Nat.add a x) (Nat.add b y)) (fun i _ hi r _ => n i r hi)

def add (p : Poly) : Poly → Poly :=
  p.rec (fun q => q) addC fun i lo hi f g q =>
    q.rec (n i lo hi) (fun a b => n i (lo.addC a b) hi) fun j l h r _ =>
      (Nat.beq i j).rec ((Nat.ble i j).rec (n j r h) (n i (f (n j l h)) hi)) (n i (f l) (g h))

def scale (a b : Nat) (p : Poly) : Poly :=
  p.rec z (fun x y => c (Nat.add (Nat.mul a x) (Nat.mul b y)) (Nat.add (Nat.mul a y) (Nat.mul b x)))
    (fun i _ _ l h => n i l h)

def neg (p : Poly) : Poly := p.rec z (fun a b => c b a) (fun i _ _ l h => n i l h)

def mul (p : Poly) : Poly → Poly :=
  p.rec (fun _ => z) scale fun i lo hi f g q =>
    q.rec z (fun a b => (n i lo hi).scale a b) fun j l h rl rh =>
      (Nat.beq i j).rec ((Nat.ble i j).rec (n j rl rh) (n i (f (n j l h)) (g (n j l h))))
        ((f (n j l h)).add (n i z (g (n j l h))))

def times (k : Nat) (p : Poly) : Poly := (Nat.beq k (nat_lit 1)).rec (p.scale k (nat_lit 0)) p

/-- Drops the terms that have cancelled, before they are multiplied out. -/
def trim (p : Poly) : Poly :=
  p.rec z (fun a b => (Nat.beq a b).rec (c a b) z) fun i _ _ l h => h.rec l (fun _ _ => n i l h) fun _ _ _ _ _ => n i l h

def isZero (p : Poly) : Bool := p.rec true Nat.beq (fun _ _ _ l h => Bool.rec false h l)

variable {K : Type} [OrderedField K] (ρ : Nat → K)

def eval : Poly → K
  | z => 0
  | c a b => (a : K) - (b : K)
  | n i lo hi => eval lo + ρ i * eval hi

theorem eval_addC (a b p) : (addC a b p).eval ρ = ((a : K) - (b : K)) + p.eval ρ := by
  induction p with
  | z => show (c a b).eval ρ = _; simp only [eval]; grind
  | c x y => show (c (a + x) (b + y)).eval ρ = _; simp only [eval, Semiring.natCast_add]; grind
  | n i lo hi ih _ => show (n i (addC a b lo) hi).eval ρ = _; simp only [eval, ih]; grind

theorem eval_add (p q : Poly) : (p.add q).eval ρ = p.eval ρ + q.eval ρ := by
  induction p generalizing q with
  | z => show q.eval ρ = _; simp only [eval]; grind
  | c a b => exact eval_addC ρ a b q
  | n i lo hi f g =>
    induction q with
    | z => show (n i lo hi).eval ρ = _; simp only [eval]; grind
    | c a b => show (n i (lo.addC a b) hi).eval ρ = _; simp only [eval, eval_addC]; grind
    | n j l h r _ =>
      show eval ρ ((Nat.beq i j).rec ((Nat.ble i j).rec (n j ((n i lo hi).add l) h) (n i (lo.add (n j l h)) hi))
        (n i (lo.add l) (hi.add h))) = _
      cases same : Nat.beq i j
      · cases Nat.ble i j <;> simp only [eval, f, r] <;> grind
      · simp only [eval, f, g, Nat.eq_of_beq_eq_true same]; grind

theorem eval_scale (a b p) : (scale a b p).eval ρ = ((a : K) - (b : K)) * p.eval ρ := by
  induction p with
  | z => show z.eval ρ = _; simp only [eval]; grind
  | c x y =>
    show (c (a * x + b * y) (a * y + b * x)).eval ρ = _
    simp only [eval, Semiring.natCast_add, Semiring.natCast_mul]; grind
  | n i lo hi f g => show (n i (lo.scale a b) (hi.scale a b)).eval ρ = _; simp only [eval, f, g]; grind

theorem eval_neg (p : Poly) : p.neg.eval ρ = -p.eval ρ := by
  induction p with
  | z => show z.eval ρ = _; simp only [eval]; grind
  | c a b => show (c b a).eval ρ = _; simp only [eval]; grind
  | n i lo hi f g => show (n i lo.neg hi.neg).eval ρ = _; simp only [eval, f, g]; grind

theorem eval_mul (p q : Poly) : (p.mul q).eval ρ = p.eval ρ * q.eval ρ := by
  induction p generalizing q with
  | z => show z.eval ρ = _; simp only [eval]; grind
  | c a b => exact eval_scale ρ a b q
  | n i lo hi f g =>
    induction q with
    | z => show z.eval ρ = _; simp only [eval]; grind
    | c a b => exact (eval_scale ρ a b (n i lo hi)).trans (CommSemiring.mul_comm _ _)
    | n j l h rl rh =>
      show eval ρ ((Nat.beq i j).rec
        ((Nat.ble i j).rec (n j ((n i lo hi).mul l) ((n i lo hi).mul h)) (n i (lo.mul (n j l h)) (hi.mul (n j l h))))
        ((lo.mul (n j l h)).add (n i z (hi.mul (n j l h))))) = _
      cases Nat.beq i j
      · cases Nat.ble i j <;> simp only [eval, f, g, rl, rh] <;> grind
      · simp only [eval, eval_add, f, g]; grind

theorem eval_times (k p) : (times k p).eval ρ = k * p.eval ρ := by
  unfold times
  cases one : Nat.beq k 1
  · show (p.scale k 0).eval ρ = _; rw [eval_scale, Semiring.natCast_zero]; grind
  · rw [Nat.eq_of_beq_eq_true one, Semiring.natCast_one]; grind

theorem eval_trim (p : Poly) : p.trim.eval ρ = p.eval ρ := by
  induction p with
  | z => rfl
  | c a b =>
    show eval ρ ((Nat.beq a b).rec (c a b) z) = _
    cases same : Nat.beq a b
    · rfl
    · simp only [eval, Nat.eq_of_beq_eq_true same]; grind
  | n i lo hi f g =>
    show eval ρ (hi.trim.rec lo.trim (fun _ _ => n i lo.trim hi.trim) fun _ _ _ _ _ => n i lo.trim hi.trim) = _
    rw [eval, ← f, ← g]
    cases hi.trim <;> simp only [eval] <;> grind

theorem eval_isZero {p : Poly} (h : p.isZero = true) : p.eval ρ = 0 := by
  induction p with
  | z => rfl
  | c a b => rw [Nat.eq_of_beq_eq_true h]; simp only [eval]; grind
  | n i lo hi f g =>
    have both : (Bool.rec false hi.isZero lo.isZero : Bool) = true := h
    cases low : lo.isZero <;> rw [low] at both
    · cases both
    · simp only [eval, f low, g both]; grind
end Poly

/-- A polynomial with integer coefficients, over a natural number. -/
structure Form where
  top : Poly
  bottom : Nat

namespace Form
def of (p : Poly) : Form := ⟨p, nat_lit 1⟩
def nat (k : Nat) : Form := of (.c k (nat_lit 0))
def zero : Form := of .z
def one : Form := nat (nat_lit 1)
def var (i : Nat) : Form := of (.n i .z (.c (nat_lit 1) (nat_lit 0)))
def neg (p : Form) : Form := p.rec fun a d => ⟨a.neg, d⟩
def trim (p : Form) : Form := p.rec fun a d => ⟨a.trim, d⟩
def over (p : Form) (k : Nat) : Form := (Nat.beq k (nat_lit 0)).rec (p.rec fun a d => ⟨a, Nat.mul d k⟩) zero
def add (p q : Form) : Form :=
  p.rec fun a d => q.rec fun b e => (Nat.beq d e).rec ⟨(a.times e).add (b.times d), Nat.mul d e⟩ ⟨a.add b, d⟩
def mul (p q : Form) : Form := p.rec fun a d => q.rec fun b e => ⟨a.mul b, Nat.mul d e⟩
def pow (p : Form) (k : Nat) : Form := k.rec one (fun _ r => r.mul p)
end Form

/-- The form `q` represents the number `x`, when each variable `i` stands for `ρ i`. -/
structure Rep {K : Type} [OrderedField K] (ρ : Nat → K) (x : K) (q : Form) : Prop where
  proper : q.bottom ≠ 0
  value : q.top.eval ρ = x * q.bottom

namespace Rep
variable {K : Type} [OrderedField K] {ρ : Nat → K} {x y : K} {p q : Form}

theorem as (h : Rep ρ x p) (same : y = x) : Rep ρ y p := same ▸ h

theorem of (ρ : Nat → K) (p : Poly) : Rep ρ (p.eval ρ) (.of p) :=
  ⟨Nat.one_ne_zero, by show p.eval ρ = _ * ((1 : Nat) : K); rw [Semiring.natCast_one]; grind⟩

theorem zero (ρ : Nat → K) : Rep ρ 0 .zero := of ρ .z

theorem nat (ρ : Nat → K) (k : Nat) : Rep ρ (OfNat.ofNat k) (.nat k) :=
  (of ρ (.c k 0)).as (by rw [Poly.eval, Semiring.ofNat_eq_natCast k, Semiring.natCast_zero]; grind)

theorem var (ρ : Nat → K) (i : Nat) : Rep ρ (ρ i) (.var i) :=
  (of ρ _).as (by simp only [Poly.eval, Semiring.natCast_zero, Semiring.natCast_one]; grind)

theorem neg (h : Rep ρ x p) : Rep ρ (-x) p.neg :=
  ⟨h.proper, by show p.top.neg.eval ρ = _ * (p.bottom : K); rw [Poly.eval_neg, h.value]; grind⟩

theorem trim (h : Rep ρ x p) : Rep ρ x p.trim := ⟨h.proper, (Poly.eval_trim ρ _).trans h.value⟩

theorem add (h : Rep ρ x p) (k : Rep ρ y q) : Rep ρ (x + y) (p.add q) := by
  obtain ⟨a, d⟩ := p; obtain ⟨b, e⟩ := q
  have ha : a.eval ρ = x * d := h.value
  have hb : b.eval ρ = y * e := k.value
  show Rep ρ _ ((Nat.beq d e).rec ⟨(a.times e).add (b.times d), d * e⟩ ⟨a.add b, d⟩)
  cases same : Nat.beq d e
  · exact ⟨Nat.mul_ne_zero h.proper k.proper,
      by simp only [Poly.eval_add, Poly.eval_times, Semiring.natCast_mul, ha, hb]; grind⟩
  · exact ⟨h.proper, by simp only [Poly.eval_add, ha, hb, Nat.eq_of_beq_eq_true same]; grind⟩

theorem mul (h : Rep ρ x p) (k : Rep ρ y q) : Rep ρ (x * y) (p.mul q) :=
  ⟨Nat.mul_ne_zero h.proper k.proper, by
    show (p.top.mul q.top).eval ρ = _ * ((p.bottom * q.bottom : Nat) : K)
    rw [Poly.eval_mul, h.value, k.value, Semiring.natCast_mul]; grind⟩

theorem pow (h : Rep ρ x p) (k : Nat) : Rep ρ (x ^ k) (p.pow k) := by
  induction k with
  | zero => exact (nat ρ 1).as (Semiring.pow_zero x)
  | succ k ih => exact (ih.mul h).as (Semiring.pow_succ x k)

theorem over (h : Rep ρ x p) (k : Nat) : Rep ρ (x / OfNat.ofNat k) (p.over k) := by
  cases k with
  | zero => exact (zero ρ).as Field.div_zero
  | succ k =>
    refine ⟨Nat.mul_ne_zero h.proper k.succ_ne_zero, ?_⟩
    show p.top.eval ρ = _ * ((p.bottom * (k + 1) : Nat) : K)
    have := Field.div_mul_cancel (x := x) (Field.natCast_ne_zero (α := K) k.add_one_ne_zero)
    rw [h.value, Semiring.natCast_mul, Semiring.ofNat_eq_natCast (α := K) (k + 1)]
    generalize ((k + 1 : Nat) : K) = m at *; generalize x / m = y at *; grind

theorem eq_zero (h : Rep ρ x p) (top : p.top.eval ρ = 0) : x = 0 :=
  (Field.of_mul_eq_zero (h.value.symm.trans top)).resolve_right (Field.natCast_ne_zero h.proper)
end Rep

end
end Proofaudit
