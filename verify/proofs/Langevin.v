(** The limit covariance of CoopTS's Langevin chain, in one eigendirection of Lambda.

    For an eigenvalue lambda and a step size with 0 < eta lambda < 1, put a = 1 - 2 eta lambda. A step
    maps the variance v to a^2 v + 2 eta/beta. From any start it tends to 1/(beta lambda (1 + a)). For
    eta lambda < 1/2 that is under the 1/(beta lambda) that Proposition B.2 prints, so the variance
    does not tend to the printed value. *)

From Lemmata Require Import Sums.

Section Direction.
  Variables (lambda eta beta start : R).
  Hypotheses (positive_step : 0 < eta) (positive_beta : 0 < beta) (stable : 0 < eta * lambda < 1).

  Definition a : R := 1 - 2 * eta * lambda.
  Definition limit : R := 1 / (beta * lambda * (1 + a)).

  Fixpoint variance (steps : nat) : R :=
    match steps with O => start | S j => a * a * variance j + 2 * eta / beta end.

  Lemma closed_form j : variance j - limit = (a * a) ^ j * (start - limit).
  Proof.
    induction j as [ | j IH ]; simpl; [ ring | ].
    rewrite (Rmult_assoc (a * a)), <- IH. unfold limit, a. field. repeat split; nra.
  Qed.

  Theorem langevin_limit : Un_cv variance limit.
  Proof.
    intros epsilon Positive. pose proof (Rabs_pos (start - limit)) as Distance.
    destruct (pow_lt_1_zero (a * a)) with (y := epsilon / (Rabs (start - limit) + 1)) as (N & Small).
    - assert (-1 < a < 1) by (unfold a; lra). rewrite Rabs_pos_eq; nra.
    - apply Rdiv_lt_0_compat; lra.
    - exists N; intros j Late. unfold R_dist. rewrite closed_form, Rabs_mult.
      specialize (Small j Late). pose proof (Rabs_pos ((a * a) ^ j)).
      apply (Rmult_lt_compat_r (Rabs (start - limit) + 1)) in Small; [ | lra ].
      unfold Rdiv in Small. rewrite Rmult_assoc, Rinv_l in Small; lra.
  Qed.

  Theorem not_the_printed_limit : eta * lambda < 1 / 2 -> ~ Un_cv variance (1 / (beta * lambda)).
  Proof.
    intros Small Printed. pose proof (UL_sequence _ _ _ langevin_limit Printed) as Same.
    assert (0 < lambda) by nra. assert (0 < a) by (unfold a; lra).
    assert (Ratio : 1 / (beta * lambda) = (1 + a) * limit) by (unfold limit; field; lra).
    assert (0 < 1 / (beta * lambda)) by (apply Rdiv_lt_0_compat; nra). nra.
  Qed.
End Direction.

(** The hypotheses can be met: at the theory's step size the limit is 2/3 of the printed one. *)
Example at_the_theorys_step : Un_cv (variance 1 (1 / 4) 1 0) (2 / 3).
Proof.
  replace (2 / 3) with (limit 1 (1 / 4) 1) by (unfold limit, a; field). apply langevin_limit; lra.
Qed.
