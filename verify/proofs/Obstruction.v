(** CDCPG, Proposition 2, and its sharp form, in every dimension.

    Let (phi, phi+) take finitely many values in R^n x R^n, each of norm at most L, and let
    M = E[phi (phi - gamma phi+)'] with gamma >= 0. Then some unit vector u has
    |M u| <= (1 + gamma) L^2 / sqrt n.

    If moreover M is invertible and |M u| >= s |u| for every u, then s <= (1 + gamma) L^2 / n. A
    matrix that is not invertible has sigma_min = 0, so sigma_min(M) <= (1 + gamma) L^2 / n always. *)

From Lemmata Require Import Sums.

Lemma square_of_mean n p f :
  distribution n p ->
  sum n (fun o => p o * f o) * sum n (fun o => p o * f o) <= sum n (fun o => p o * (f o * f o)).
Proof.
  intros Law. set (m := sum n (fun o => p o * f o)).
  assert (Mean : sum n (fun o => p o * (2 * m * f o - f o * f o)) <= m * m).
  { apply mean_le; [ assumption | intros o _ ]. pose proof (Rle_0_sqr (m - f o)). unfold Rsqr in *. lra. }
  rewrite (sum_ext _ _ (fun o => 2 * m * (p o * f o) + -1 * (p o * (f o * f o)))) in Mean
    by (intros; ring).
  rewrite sum_linear in Mean. fold m in Mean. lra.
Qed.

Section Features.
  Variables (outcomes m : nat) (gamma L : R) (p : nat -> R) (phi next : nat -> nat -> R).
  Let n := S m.

  Definition difference (o b : nat) : R := phi o b - gamma * next o b.
  Definition M (a b : nat) : R := sum outcomes (fun o => p o * (phi o a * difference o b)).

  Record bounded : Prop := {
    discount : 0 <= gamma;
    radius : 0 <= L;
    law : distribution outcomes p;
    now_in_ball : forall o, (o < outcomes)%nat -> norm n (phi o) <= L;
    next_in_ball : forall o, (o < outcomes)%nat -> norm n (next o) <= L
  }.

  Hypothesis features : bounded.

  Lemma product_of_norms o :
    (o < outcomes)%nat -> 0 <= norm n (phi o) * norm n (difference o) <= (1 + gamma) * (L * L).
  Proof.
    intros O. destruct features as [ ? ? _ Now Next ]. specialize (Now o O). specialize (Next o O).
    assert (norm n (difference o) <= (1 + gamma) * L)
      by (eapply Rle_trans; [ now apply norm_difference | nra ]).
    pose proof (norm_nonneg n (phi o)). pose proof (norm_nonneg n (difference o)). nra.
  Qed.

  Lemma frobenius_bound :
    sum n (fun b => sum n (fun a => M a b * M a b)) <= (1 + gamma) * (L * L) * ((1 + gamma) * (L * L)).
  Proof.
    apply Rle_trans with
      (sum outcomes (fun o => p o * (dot n (phi o) (phi o) * dot n (difference o) (difference o)))).
    - apply Rle_trans with (dot n (fun _ => 1) (fun b => sum outcomes (fun o =>
        p o * dot n (phi o) (phi o) * (difference o b * difference o b)))).
      + apply sum_le; intros b _. eapply Rle_trans.
        * apply sum_le; intros a _. apply square_of_mean, (law features).
        * right. rewrite sum_swap, Rmult_1_l. apply sum_ext; intros o _.
          rewrite (sum_ext _ _ (fun a => p o * (difference o b * difference o b) * (phi o a * phi o a)))
            by (intros; ring).
          rewrite sum_scale. unfold dot. ring.
      + right. rewrite dot_combination. apply sum_ext; intros o _. rewrite Rmult_assoc.
        do 2 f_equal. apply sum_ext; intros; ring.
    - apply mean_le; [ apply (law features) | intros o O ]. rewrite <- !norm_square.
      pose proof (product_of_norms o O).
      replace (norm n (phi o) * norm n (phi o) * (norm n (difference o) * norm n (difference o)))
        with (norm n (phi o) * norm n (difference o) * (norm n (phi o) * norm n (difference o))) by ring.
      apply Rmult_le_compat; lra.
  Qed.

  (** The shortest column of M does it. *)
  Theorem dimensional_obstruction :
    exists u, norm n u = 1 /\ norm n (times n M u) <= (1 + gamma) * (L * L) / sqrt (INR n).
  Proof.
    destruct (below_mean m (fun b => sum n (fun a => M a b * M a b))) as (j & J & Shortest).
    fold n in J, Shortest. exists (unit_vector j). split.
    - unfold norm. rewrite dot_unit by assumption. unfold unit_vector.
      destruct (Nat.eq_dec j j); [ apply sqrt_1 | lia ].
    - rewrite (norm_ext _ _ (fun a => M a j)) by (intros; now apply dot_unit).
      assert (Size : 0 < INR n) by (apply lt_0_INR; lia).
      pose proof (sqrt_lt_R0 _ Size) as Root. apply (Rmult_le_reg_l _ _ _ Root).
      replace (sqrt (INR n) * ((1 + gamma) * (L * L) / sqrt (INR n))) with ((1 + gamma) * (L * L))
        by (field; lra).
      apply Rsqr_incr_0_var; [ | pose proof (discount features); nra ].
      rewrite Rsqr_mult. unfold Rsqr. rewrite sqrt_sqrt, norm_square by lra.
      eapply Rle_trans; [ apply Shortest | apply frobenius_bound ].
  Qed.

  (** n is the trace of M N, which is the mean of the inner product of the difference with N phi. *)
  Theorem sharp_obstruction N s :
    (forall u a, (a < n)%nat -> times n M (times n N u) a = u a) ->
    (forall u, s * norm n u <= norm n (times n M u)) ->
    s * INR n <= (1 + gamma) * (L * L).
  Proof.
    intros Inverse Least. pose proof (pos_INR n). pose proof (discount features).
    destruct (Rle_or_lt s 0); [ assert (0 <= L * L) by nra; nra | ].
    assert (Trace : INR n = sum outcomes (fun o => p o * dot n (difference o) (times n N (phi o)))).
    { rewrite <- (Rmult_1_r (INR n)), <- sum_const.
      rewrite (sum_ext n _ (fun a => sum outcomes (fun o => p o * (phi o a * dot n (fun b => N b a) (difference o))))).
      - rewrite sum_swap. apply sum_ext; intros o _. rewrite sum_scale. f_equal.
        rewrite (dot_ext _ _ _ (fun b => sum n (fun a => phi o a * N b a))) by (intros; apply dot_sym).
        rewrite dot_combination. apply sum_ext; intros. now rewrite dot_sym.
      - intros a A. transitivity (unit_vector a a).
        { unfold unit_vector. destruct (Nat.eq_dec a a); [ reflexivity | lia ]. }
        rewrite <- (Inverse (unit_vector a) a A). unfold times at 1.
        rewrite (dot_ext _ _ _ (fun b => N b a)) by (intros; now apply dot_unit).
        rewrite dot_sym.
        rewrite (dot_ext _ _ _ (fun b => sum outcomes (fun o => p o * phi o a * difference o b)))
          by (intros; apply sum_ext; intros; ring).
        rewrite dot_combination. apply sum_ext; intros; ring. }
    rewrite Trace, <- sum_scale.
    rewrite (sum_ext _ _ (fun o => p o * (s * dot n (difference o) (times n N (phi o))))) by (intros; ring).
    apply mean_le; [ apply (law features) | intros o O ].
    specialize (Least (times n N (phi o))). rewrite (norm_ext n (times n M _) (phi o)) in Least by apply Inverse.
    pose proof (cauchy_schwarz n (difference o) (times n N (phi o))).
    pose proof (product_of_norms o O). pose proof (norm_nonneg n (difference o)). nra.
  Qed.
End Features.

(** The hypotheses can be met, and the sharp bound is attained: unit vectors that flip sign give
    M = (3/4) I for n = 2, gamma = 1/2 and L = 1. *)
Example sign_flips :
  let next := fun o b => - unit_vector o b in
  bounded 2 1 (1 / 2) 1 (fun _ => 1 / 2) unit_vector next
  /\ forall u a, (a < 2)%nat ->
       times 2 (M 2 (1 / 2) (fun _ => 1 / 2) unit_vector next) u a = 3 / 4 * u a.
Proof.
  unfold unit_vector. split.
  - assert (Inside : forall x, x = 1 -> sqrt x <= 1) by (intros x ->; rewrite sqrt_1; lra).
    repeat split; simpl; try lra; intros [ | [ | o ] ] ?; try lra; try lia;
      apply Inside; unfold dot; simpl; lra.
  - intros u [ | [ | a ] ] ?; try lia; unfold times, dot, M, difference; simpl; lra.
Qed.
