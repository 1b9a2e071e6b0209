/-! The words in which the theorems are stated. To trust a statement, read this file and no other. -/
open Lean.Grind Std Classical
namespace Proofaudit
noncomputable section

/-- A linearly ordered field, such as the reals. Its laws are those of Lean's own classes. -/
class OrderedField (K : Type) extends Field K, LE K, LT K, LawfulOrderLT K, IsLinearOrder K, OrderedRing K

/-- An inner-product space over `K`, of any dimension. -/
class InnerSpace (K : outParam Type) [OrderedField K] (V : Type) extends Add V, Neg V, Zero V, SMul K V where
  inner : V → V → K
  norm : V → K
  comm : ∀ u v, inner u v = inner v u
  add_left : ∀ u v w, inner (u + v) w = inner u w + inner v w
  neg_left : ∀ u w, inner (-u) w = -inner u w
  zero_left : ∀ w, inner 0 w = 0
  smul_left : ∀ (t : K) u w, inner (t • u) w = t * inner u w
  definite : ∀ u v, inner (u + -v) (u + -v) = 0 → u = v
  norm_nonneg : ∀ u, 0 ≤ norm u
  norm_sq : ∀ u, norm u * norm u = inner u u

scoped notation "⟪" u ", " v "⟫" => InnerSpace.inner u v
scoped notation "‖" v "‖" => InnerSpace.norm v

variable {K : Type} [OrderedField K]

-- These only shorten the search for the field's own operations.
scoped instance : Add K := Semiring.toAdd
scoped instance : Mul K := Semiring.toMul
scoped instance : Neg K := Ring.toNeg
scoped instance : Div K := Field.toDiv
scoped instance : Inv K := Field.toInv
scoped instance : HPow K Nat K := Semiring.npow
scoped instance {n : Nat} : OfNat K n := Semiring.ofNat n
scoped instance : NatCast K := Semiring.natCast
scoped instance : IntCast K := Ring.intCast
scoped instance : Max K := ⟨fun x y => if y ≤ x then x else y⟩
scoped instance : Min K := ⟨fun x y => if x ≤ y then x else y⟩

def abs (x : K) : K := if 0 ≤ x then x else -x
def piecewise {M : Type} (condition : Prop) (a b : M) : M := if condition then a else b
def Natural (x : K) : Prop := ∃ n : Nat, x = n
def Whole (x : K) : Prop := ∃ k : Int, x = k

/-- `f low + f (low + 1) + ...`, with `n` terms. -/
def firstTerms {M : Type} [Add M] [OfNat M 0] (f : K → M) (low : K) : Nat → M
  | 0 => 0
  | n + 1 => firstTerms f low n + f (low + n)

/-- `f low + ... + f high`, for integers `low` and `high`. It is 0 when `high < low`. -/
def sum {M : Type} [Add M] [OfNat M 0] (f : K → M) (low high : K) : M :=
  if h : ∃ n : Nat, high + 1 = low + n then firstTerms f low h.choose else 0

class Sqrt (K : Type) [OrderedField K] where
  sqrt : K → K
  nonneg : ∀ x, 0 ≤ x → 0 ≤ sqrt x
  mul_self : ∀ x, 0 ≤ x → sqrt x * sqrt x = x

class Exp (K : Type) [OrderedField K] where
  exp : K → K
  log : K → K
  add : ∀ x y, exp (x + y) = exp x * exp y
  tangent : ∀ x, 1 + x ≤ exp x
  exp_log : ∀ x, 0 < x → exp (log x) = x

/-- `x ^ y` for an exponent in `K`. It is the usual power when `y` is an integer. -/
class Powers (K : Type) [OrderedField K] where
  power : K → K → K
  integer : ∀ (x : K) (k : Int), power x k = x ^ k

/-- What `x ^ y` is when `y` need not be an integer. -/
class RealPowers (K : Type) [OrderedField K] [Exp K] [Powers K] : Prop where
  positive : ∀ x y : K, 0 < x → Powers.power x y = Exp.exp (y * Exp.log x)
  zero : ∀ y : K, 0 < y → Powers.power 0 y = 0

class Archimedean (K : Type) [OrderedField K] : Prop where
  exceeded : ∀ x : K, ∃ n : Nat, x < n

export Sqrt (sqrt)
export Exp (exp log)
scoped instance [Powers K] : HPow K K K := ⟨Powers.power⟩

namespace Notation
/-- With this, `a - b` and `a + -b` are the same by definition. -/
scoped instance (priority := high) {M : Type} [Add M] [Neg M] : Sub M := ⟨fun a b => a + -b⟩
scoped macro:max x:term:max noWs "²" : term => `($x ^ (2 : Nat))
scoped macro "∑ " k:ident " ∈ " "[" low:term ", " high:term "]" ", " body:term:67 : term =>
  `($(Lean.mkIdent `sum) (fun $k => $body) $low $high)
end Notation

end
end Proofaudit
