/-! The words in which counterexamples are stated. All of them compute, so Lean can evaluate a statement at a point.
A vector is a tuple of rationals. -/
namespace Proofaudit.Rationals

def abs (x : Rat) : Rat := if 0 ≤ x then x else -x
abbrev piecewise {M : Type} (condition : Prop) [Decidable condition] (a b : M) : M := if condition then a else b
abbrev Whole (x : Rat) : Prop := x.den = 1

/-- Only statements whose exponents are integers are written with this. -/
scoped instance : HPow Rat Rat Rat := ⟨fun x y => x ^ y.num⟩

class Inner (V : Type) where
  inner : V → V → Rat
scoped notation "⟪" u ", " v "⟫" => Inner.inner u v

variable {V : Type}
scoped instance : Inner Rat := ⟨(· * ·)⟩
scoped instance : SMul Rat Rat := ⟨(· * ·)⟩
scoped instance [Inner V] : Inner (Rat × V) := ⟨fun u v => u.1 * v.1 + ⟪u.2, v.2⟫⟩
scoped instance [Add V] : Add (Rat × V) := ⟨fun u v => (u.1 + v.1, u.2 + v.2)⟩
scoped instance [Sub V] : Sub (Rat × V) := ⟨fun u v => (u.1 - v.1, u.2 - v.2)⟩
scoped instance [Neg V] : Neg (Rat × V) := ⟨fun u => (-u.1, -u.2)⟩
scoped instance [OfNat V 0] : OfNat (Rat × V) 0 := ⟨(0, 0)⟩
scoped instance [SMul Rat V] : SMul Rat (Rat × V) := ⟨fun t u => (t * u.1, t • u.2)⟩

/-- The integers from `low` to `high`. -/
def between (low high : Rat) : List Int := (List.range (high.floor + 1 - low.ceil).toNat).map fun i : Nat => low.ceil + i

def sum [Add V] [OfNat V 0] (f : Rat → V) (low high : Rat) : V := (between low high).foldr (fun (k : Int) rest => f k + rest) 0

scoped macro:max x:term:max noWs "²" : term => `($x ^ (2 : Nat))
scoped macro "∑ " k:ident " ∈ " "[" low:term ", " high:term "]" ", " body:term:67 : term =>
  `($(Lean.mkIdent `sum) (fun $k => $body) $low $high)

theorem mem_between {low high : Rat} {k : Int} : k ∈ between low high ↔ low ≤ k ∧ k ≤ high := by
  simp only [between, List.mem_map, List.mem_range, ← Rat.ceil_le_iff, ← Rat.le_floor_iff]
  exact ⟨fun ⟨i, _, _⟩ => by omega, fun _ => ⟨(k - low.ceil).toNat, by omega, by omega⟩⟩

/-- A sum is defined if each of its terms is. -/
scoped instance {low high : Rat} {P : Int → Prop} [DecidablePred P] : Decidable (∀ k : Int, low ≤ k → k ≤ high → P k) :=
  decidable_of_iff (∀ k ∈ between low high, P k) (by simp only [mem_between, and_imp])

end Proofaudit.Rationals
