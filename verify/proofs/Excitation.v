(** CDCPG, Lemma 3, for a chain with any number of states and features.

    Let P be a stochastic matrix, and d the discounted occupancy from a law mu, so that
    d = (1 - gamma) mu + gamma P'd. Let H = E[phi phi'] and M = E[phi (phi - gamma phi+)'], where the
    state has the law d and phi+ is the feature one transition later. If H >= h I, then
    |M u| >= (1 - sqrt gamma) h |u| for every u: that is, sigma_min(M) >= (1 - sqrt gamma) lambda_min(H). *)

From Lemmata Require Import Sums.

Section Chain.
  Variables (states size : nat) (gamma : R).
  Variables (P phi : nat -> nat -> R) (mu d : nat -> R).

  Definition H (a b : nat) : R := sum states (fun s => d s * phi s a * phi s b).
  Definition M (a b : nat) : R :=
    sum states (fun s => d s * phi s a * (phi s b - gamma * sum states (fun t => P s t * phi t b))).

  Record occupancy : Prop := {
    discount : 0 < gamma < 1;
    stochastic : forall s, (s < states)%nat -> distribution states (P s);
    start_law : distribution states mu;
    law : distribution states d;
    identity : forall t, (t < states)%nat ->
      d t = (1 - gamma) * mu t + gamma * sum states (fun s => d s * P s t)
  }.

  Lemma quadratic_form u psi :
    dot size u (times size (fun a b => sum states (fun s => d s * phi s a * psi s b)) u)
    = sum states (fun s => d s * dot size u (phi s) * dot size u (psi s)).
  Proof.
    rewrite (dot_ext _ _ _ (fun a => sum states (fun s => d s * dot size u (psi s) * phi s a))).
    - rewrite dot_combination. apply sum_ext; intros; ring.
    - intros. unfold times. rewrite dot_sym, dot_combination. apply sum_ext; intros; ring.
  Qed.

  Hypothesis chain : occupancy.

  (** One step on, the mean of a square is at most 1/gamma times what it is now. *)
  Lemma next_square f :
    gamma * sum states (fun s => d s * sum states (fun t => P s t * (f t * f t)))
    <= sum states (fun s => d s * f s * f s).
  Proof.
    rewrite (sum_ext states _ (fun s => sum states (fun t => f t * f t * (d s * P s t)))).
    2: { intros. rewrite <- sum_scale. apply sum_ext; intros; ring. }
    rewrite sum_swap, <- sum_scale. apply sum_le; intros t T.
    rewrite sum_scale, (identity chain t T).
    pose proof (discount chain). pose proof (proj1 (start_law chain) t T).
    assert (0 <= (1 - gamma) * mu t * (f t * f t)) by (apply Rmult_le_pos; nra). lra.
  Qed.

  (** By 2 sqrt(gamma) x y <= x^2 + gamma y^2. *)
  Lemma cross_term f :
    gamma * sum states (fun s => d s * f s * sum states (fun t => P s t * f t))
    <= sqrt gamma * sum states (fun s => d s * f s * f s).
  Proof.
    pose proof (discount chain). pose proof (sqrt_pos gamma).
    assert (Root : sqrt gamma * sqrt gamma = gamma) by (apply sqrt_sqrt; lra).
    pose proof (next_square f) as Next. set (r := sqrt gamma) in *.
    enough (Twice : 2 * r * sum states (fun s => d s * f s * sum states (fun t => P s t * f t))
            <= 1 * sum states (fun s => d s * f s * f s)
               + gamma * sum states (fun s => d s * sum states (fun t => P s t * (f t * f t)))).
    { rewrite <- Root at 1. nra. }
    rewrite <- sum_linear, <- sum_scale. apply sum_le; intros s S.
    assert (Row : sum states (fun t => P s t * (2 * r * f s * f t - gamma * (f t * f t))) <= f s * f s).
    { apply mean_le; [ now apply (stochastic chain) | intros t _ ].
      rewrite <- Root. pose proof (Rle_0_sqr (f s - r * f t)). unfold Rsqr in *. lra. }
    rewrite (sum_ext _ _ (fun t => 2 * r * f s * (P s t * f t) + - gamma * (P s t * (f t * f t))))
      in Row by (intros; ring).
    rewrite sum_linear in Row. pose proof (proj1 (law chain) s S). nra.
  Qed.

  Lemma dominates u : (1 - sqrt gamma) * dot size u (times size H u) <= dot size u (times size M u).
  Proof.
    unfold H, M. rewrite !quadratic_form. set (f := fun s => dot size u (phi s)).
    assert (Split :
      sum states (fun s => d s * f s
        * dot size u (fun b => phi s b - gamma * sum states (fun t => P s t * phi t b)))
      = 1 * sum states (fun s => d s * f s * f s)
        + - gamma * sum states (fun s => d s * f s * sum states (fun t => P s t * f t))).
    { rewrite <- sum_linear. apply sum_ext; intros s _.
      rewrite (dot_ext _ _ _ (fun b => 1 * phi s b + - gamma * sum states (fun t => P s t * phi t b)))
        by (intros; ring).
      rewrite dot_linear, dot_combination. unfold f. ring. }
    pose proof (cross_term f). unfold f in *. lra.
  Qed.

  Theorem excitation_bound h :
    (forall u, h * dot size u u <= dot size u (times size H u)) ->
    forall u, (1 - sqrt gamma) * h * norm size u <= norm size (times size M u).
  Proof.
    intros Excited u. specialize (Excited u). rewrite <- norm_square in Excited.
    pose proof (dominates u). pose proof (cauchy_schwarz size u (times size M u)).
    pose proof (norm_nonneg size (times size M u)). pose proof (discount chain).
    assert (sqrt gamma < 1) by (rewrite <- sqrt_1; apply sqrt_lt_1; lra).
    destruct (norm_nonneg size u) as [ Positive | <- ]; [ | lra ].
    apply (Rmult_le_reg_l _ _ _ Positive). nra.
  Qed.
End Chain.

(** The hypotheses can be met with h > 0: the chain 0 -> 1 -> 1 from 0, with one-hot features. *)
Example absorbing_step :
  occupancy 2 (1 / 2) (fun _ => unit_vector 1) (unit_vector 0) (fun _ => 1 / 2)
  /\ forall u, 1 / 2 * dot 2 u u <= dot 2 u (times 2 (H 2 unit_vector (fun _ => 1 / 2)) u).
Proof.
  unfold unit_vector. split; [ | intros; unfold times, dot, H; simpl; lra ].
  repeat split; simpl; try lra; intros [ | [ | i ] ] ?; simpl; lra || lia.
Qed.
