(** CDCPG, (10), in every dimension d.

    For sigma > 0, 0 < alpha < 1 and c = sqrt(1 - alpha^2), the Gaussian density of y about f is
    g(f) p(y) k0(f/c - c y), where
      g(f)  = (2 pi sigma^2)^(-d/2) exp(alpha^2 |f|^2 / (2 sigma^2 c^2)),
      p(y)  = exp(-alpha^2 |y|^2 / (2 sigma^2)),
      k0(x) = exp(-|x|^2 / (2 sigma^2)). *)

From Lemmata Require Import Sums.

Section Kernel.
  Variables (d : nat) (sigma alpha : R).

  Definition c : R := sqrt (1 - alpha ^ 2).
  Definition peak : R := Rpower (2 * PI * sigma ^ 2) (- INR d / 2).
  Definition k0 (x : nat -> R) : R := exp (- dot d x x / (2 * sigma ^ 2)).
  Definition g (f : nat -> R) : R := peak * exp (alpha ^ 2 * dot d f f / (2 * sigma ^ 2 * c ^ 2)).
  Definition p (y : nat -> R) : R := exp (- alpha ^ 2 * dot d y y / (2 * sigma ^ 2)).
  Definition density (f y : nat -> R) : R := peak * k0 (fun i => y i - f i).

  Theorem splitting_identity f y :
    0 < sigma -> 0 < alpha < 1 -> density f y = g f * p y * k0 (fun i => f i / c - c * y i).
  Proof.
    intros. assert (0 < c) by (apply sqrt_lt_R0; nra).
    assert (Alpha : alpha ^ 2 = 1 - c * c) by (unfold c; rewrite sqrt_sqrt; nra).
    unfold density, g, p, k0. rewrite !(Rmult_assoc peak), <- !exp_plus. do 2 f_equal.
    assert (Expand : forall x a b, (forall i, x i = a * f i + b * y i) ->
              dot d x x = a * a * dot d f f + 2 * a * b * dot d f y + b * b * dot d y y).
    { intros x a b E. rewrite <- dot_expand. apply sum_ext; intros. now rewrite E. }
    rewrite (Expand (fun i => y i - f i) (-1) 1) by (intros; ring).
    rewrite (Expand (fun i => f i / c - c * y i) (/ c) (- c)) by (intros; field; lra).
    rewrite Alpha. field. lra.
  Qed.
End Kernel.

(** The hypotheses can be met. *)
Example in_three_dimensions f y :
  density 3 1 f y = g 3 1 (1 / 2) f * p 3 1 (1 / 2) y * k0 3 1 (fun i => f i / c (1 / 2) - c (1 / 2) * y i).
Proof. apply splitting_identity; lra. Qed.
