(** CDCPG, (100), in every dimension n.

    Let J be L-smooth at x with gradient g, and 0 < eta <= 1/(4L). In a convex set that holds x, let
    y be the projection of x + eta g, and z that of x + eta (g + e), for any error e. With the
    gradient mapping G = (y - x)/eta,
      J(z) >= J(x) + (3 eta/16) |G|^2 - (7 eta/8) |e|^2.

    A projection is given by its variational inequality, which is all that convexity is needed for. *)

From Lemmata Require Import Sums.

Section Step.
  Variables (n : nat) (allowed : (nat -> R) -> Prop).

  Definition minus (u v : nat -> R) (i : nat) : R := u i - v i.

  Definition projects (target y : nat -> R) : Prop :=
    allowed y /\ forall w, allowed w -> dot n (minus target y) (minus w y) <= 0.

  Definition smooth_at (J : (nat -> R) -> R) (L : R) (x g : nat -> R) : Prop :=
    forall w, allowed w -> J x + dot n g (minus w x) - L / 2 * dot n (minus w x) (minus w x) <= J w.

  Theorem ascent_step J L eta x g e y z :
    0 < eta -> L * eta <= 1 / 4 -> allowed x -> smooth_at J L x g ->
    projects (fun i => x i + eta * g i) y ->
    projects (fun i => x i + eta * (g i + e i)) z ->
    let G := fun i => (y i - x i) / eta in
    J x + 3 * eta / 16 * dot n G G - 7 * eta / 8 * dot n e e <= J z.
  Proof.
    intros Eta Small X Smooth (Y & Exact) (Z & Noisy) G.
    specialize (Smooth z Z). pose proof (Exact z Z) as A. pose proof (Noisy x X) as B.
    pose proof (Noisy y Y) as C. pose proof (dot_nonneg n (minus z x)) as Moved.
    (* The rest is a sum of squares in each coordinate. *)
    assert (Squares : forall k,
      3 / 16 * (eta * eta * dot k G G) - 7 / 8 * (eta * eta * dot k e e)
      <= eta * dot k g (minus z x) - 1 / 8 * dot k (minus z x) (minus z x)
         + dot k (minus (fun i => x i + eta * (g i + e i)) z) (minus x z)
         + 3 / 4 * (dot k (minus (fun i => x i + eta * g i) y) (minus z y)
                    + dot k (minus (fun i => x i + eta * (g i + e i)) z) (minus y z))).
    { unfold dot. induction k as [ | k IH ]; simpl; [ lra | ].
      assert (Step : y k = x k + eta * G k) by (unfold G; field; lra).
      unfold minus in *. rewrite Step.
      pose proof (Rle_0_sqr (z k - x k - eta * e k)).
      pose proof (Rle_0_sqr (z k - x k - eta * G k - eta * e k)).
      pose proof (Rle_0_sqr (2 * (z k - x k) - eta * G k)).
      unfold Rsqr in *. lra. }
    specialize (Squares n). apply (Rmult_le_reg_l _ _ _ Eta). nra.
  Qed.
End Step.

(** The hypotheses can be met: J(w) = w - w^2/2 on the whole line, from 0. *)
Example unconstrained :
  smooth_at 1 (fun _ => True) (fun w => w O - w O * w O / 2) 1 (fun _ => 0) (fun _ => 1)
  /\ forall target, projects 1 (fun _ => True) target target.
Proof. unfold smooth_at, projects, dot, minus; simpl. repeat split; intros; lra. Qed.
