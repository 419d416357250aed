(** Finite sums, and vectors as functions from an index below n. *)

From Coq Require Export Reals Lra Lia Psatz.
Open Scope R_scope.

Fixpoint sum (n : nat) (f : nat -> R) : R :=
  match n with O => 0 | S k => sum k f + f k end.

Definition dot (n : nat) (u v : nat -> R) : R := sum n (fun i => u i * v i).
Definition norm (n : nat) (u : nat -> R) : R := sqrt (dot n u u).

(** The matrix A applied to u. *)
Definition times (n : nat) (A : nat -> nat -> R) (u : nat -> R) (i : nat) : R := dot n (A i) u.

Definition distribution (n : nat) (p : nat -> R) : Prop :=
  (forall i, (i < n)%nat -> 0 <= p i) /\ sum n p = 1.

Definition unit_vector (j i : nat) : R := if Nat.eq_dec i j then 1 else 0.

Lemma sum_ext n f g : (forall i, (i < n)%nat -> f i = g i) -> sum n f = sum n g.
Proof. induction n; simpl; intros E; [ | rewrite IHn, E ]; auto. Qed.

Lemma sum_le n f g : (forall i, (i < n)%nat -> f i <= g i) -> sum n f <= sum n g.
Proof. induction n; simpl; intros E; [ lra | apply Rplus_le_compat; auto ]. Qed.

Lemma sum_const n c : sum n (fun _ => c) = INR n * c.
Proof. induction n; [ simpl | rewrite S_INR; simpl ]; lra. Qed.

Lemma sum_nonneg n f : (forall i, (i < n)%nat -> 0 <= f i) -> 0 <= sum n f.
Proof. intros E. apply (sum_le n (fun _ => 0)) in E. rewrite sum_const in E. lra. Qed.

Lemma sum_plus n f g : sum n (fun i => f i + g i) = sum n f + sum n g.
Proof. induction n; simpl; lra. Qed.

Lemma sum_scale n c f : sum n (fun i => c * f i) = c * sum n f.
Proof. induction n; simpl; lra. Qed.

Lemma sum_linear n a b f g : sum n (fun i => a * f i + b * g i) = a * sum n f + b * sum n g.
Proof. now rewrite sum_plus, !sum_scale. Qed.

Lemma sum_swap n m f :
  sum n (fun i => sum m (fun j => f i j)) = sum m (fun j => sum n (fun i => f i j)).
Proof. induction n; simpl; [ rewrite sum_const; lra | now rewrite sum_plus, IHn ]. Qed.

Lemma dot_sym n u v : dot n u v = dot n v u.
Proof. apply sum_ext; intros; ring. Qed.

Lemma dot_ext n u v w : (forall i, (i < n)%nat -> v i = w i) -> dot n u v = dot n u w.
Proof. intros E. apply sum_ext; intros. now rewrite E. Qed.

Lemma dot_nonneg n u : 0 <= dot n u u.
Proof. apply sum_nonneg; intros; nra. Qed.

Lemma dot_unit n u j : (j < n)%nat -> dot n u (unit_vector j) = u j.
Proof.
  unfold dot, unit_vector. induction n; intros; [ lia | simpl ].
  destruct (Nat.eq_dec n j) as [ -> | ]; [ | rewrite IHn by lia; ring ].
  rewrite (sum_ext _ _ (fun _ => 0)), sum_const; [ ring | ].
  intros i ?. destruct (Nat.eq_dec i j); [ lia | ring ].
Qed.

Lemma dot_linear n w a b u v :
  dot n w (fun i => a * u i + b * v i) = a * dot n w u + b * dot n w v.
Proof. unfold dot. rewrite <- sum_linear. apply sum_ext; intros; ring. Qed.

(** The inner product of u with a combination of vectors. *)
Lemma dot_combination n m u c v :
  dot n u (fun i => sum m (fun s => c s * v s i)) = sum m (fun s => c s * dot n u (v s)).
Proof.
  unfold dot. rewrite (sum_ext n _ (fun i => sum m (fun s => c s * (u i * v s i)))).
  - rewrite sum_swap. apply sum_ext; intros. apply sum_scale.
  - intros. rewrite <- sum_scale. apply sum_ext; intros; ring.
Qed.

Lemma norm_nonneg n u : 0 <= norm n u.
Proof. apply sqrt_pos. Qed.

Lemma norm_square n u : norm n u * norm n u = dot n u u.
Proof. apply sqrt_sqrt, dot_nonneg. Qed.

Lemma norm_ext n u v : (forall i, (i < n)%nat -> u i = v i) -> norm n u = norm n v.
Proof. intros E. unfold norm. f_equal. apply sum_ext; intros. now rewrite E. Qed.

Lemma dot_expand n a b u v :
  dot n (fun i => a * u i + b * v i) (fun i => a * u i + b * v i)
  = a * a * dot n u u + 2 * a * b * dot n u v + b * b * dot n v v.
Proof. unfold dot. induction n; simpl; [ | rewrite IHn ]; ring. Qed.

Lemma cauchy_schwarz n u v : dot n u v <= norm n u * norm n v.
Proof.
  assert (Q : forall a b, 0 <= a * a * dot n u u + 2 * a * b * dot n u v + b * b * dot n v v)
    by (intros; rewrite <- dot_expand; apply dot_nonneg).
  pose proof (norm_nonneg n u) as X. pose proof (norm_nonneg n v) as Y.
  pose proof (norm_square n u) as XX. pose proof (norm_square n v) as YY.
  set (x := norm n u) in *. set (y := norm n v) in *. set (p := dot n u v) in *.
  destruct (Rle_or_lt p (x * y)) as [ | Large ]; [ assumption | exfalso ].
  assert (0 < p) by nra.
  destruct (Req_dec y 0) as [ Zero | ].
  - specialize (Q p (- (x * x + 1))). rewrite <- XX, <- YY, Zero in Q.
    assert (0 < p * p) by nra. assert (0 <= x * x) by nra. nra.
  - specialize (Q (y * y) (- p)). rewrite <- XX, <- YY in Q.
    assert (0 < y * y) by nra. assert (0 <= x * y) by nra.
    assert (0 < p * p - x * y * (x * y)) by nra. nra.
Qed.

Lemma norm_difference n c u v :
  0 <= c -> norm n (fun i => u i - c * v i) <= norm n u + c * norm n v.
Proof.
  intros. pose proof (norm_nonneg n u). pose proof (norm_nonneg n v).
  rewrite (norm_ext n _ (fun i => 1 * u i + - c * v i)) by (intros; ring).
  assert (Opposite : - dot n u v <= norm n u * norm n v).
  { replace (- dot n u v) with (dot n u (fun i => -1 * v i + 0 * v i)) by (rewrite dot_linear; ring).
    replace (norm n v) with (norm n (fun i => -1 * v i + 0 * v i))
      by (unfold norm; rewrite dot_expand; f_equal; ring).
    apply cauchy_schwarz. }
  apply Rsqr_incr_0_var; [ | nra ].
  unfold Rsqr. rewrite norm_square, dot_expand, <- !norm_square. nra.
Qed.

(** Some term is at most the mean. *)
Lemma below_mean n f : exists j, (j < S n)%nat /\ INR (S n) * f j <= sum (S n) f.
Proof.
  induction n as [ | n (j & ? & Mean) ]; [ exists O; simpl; split; [ lia | lra ] | ].
  change (sum (S (S n)) f) with (sum (S n) f + f (S n)). rewrite (S_INR (S n)).
  pose proof (pos_INR (S n)).
  destruct (Rle_or_lt (f j) (f (S n))); [ exists j | exists (S n) ]; (split; [ lia | nra ]).
Qed.

Lemma mean_le n p f c :
  distribution n p -> (forall i, (i < n)%nat -> f i <= c) -> sum n (fun i => p i * f i) <= c.
Proof.
  intros (Positive & One) Bound. replace c with (c * sum n p) by (rewrite One; ring).
  rewrite <- sum_scale. apply sum_le; intros i I. specialize (Positive i I). specialize (Bound i I). nra.
Qed.
