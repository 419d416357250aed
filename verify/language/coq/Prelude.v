From Coq Require Import Reals Lra Lia Psatz.
From Interval Require Import Tactic.
Open Scope R_scope.

(** * What the statement may mention, besides Coq's own functions *)

Definition integer (x : R) : Prop := exists n : Z, x = IZR n.
Definition floor (x : R) : R := IZR (Int_part x).
Definition ceil (x : R) : R := - floor (- x).
Definition log2 (x : R) : R := ln x / ln 2.
Definition log10 (x : R) : R := ln x / ln 10.
Definition log1p (x : R) : R := ln (1 + x).
Definition expm1 (x : R) : R := exp x - 1.

(** a^b for a fraction b that is not an integer. It is 0 at a = 0, where Rpower is 1. *)
Definition root (a b : R) : R := if Rlt_dec 0 a then Rpower a b else 0.

(** a^b for any b. A negative a needs an integer b; 0^0 is 1, and other powers of 0 are 0. *)
Definition power (a b : R) : R :=
  if Rlt_dec 0 a then Rpower a b
  else if Rlt_dec a 0 then powerRZ a (Int_part b)
  else if Req_EM_T b 0 then 1 else 0.

(** f(first) op f(first + 1) op ... op f(first + more) *)
Fixpoint over (op : R -> R -> R) (first : Z) (more : nat) (f : R -> R) : R :=
  match more with
  | O => f (IZR first)
  | S fewer => op (over op first fewer f) (f (IZR (first + Z.of_nat more)))
  end.

(** * Tools of the proof. The statement uses nothing below. *)

(** These two hide a fact from lra, and a number from interval. *)
Definition apart (x : R) : Prop := x <> 0.
Definition opaque (x : R) : R := x.

Lemma via (a a' b' b : R) : a = a' -> b = b' -> a' = b' -> a = b.
Proof. congruence. Qed.

Lemma halves x c : x <= c \/ c <= x.
Proof. lra. Qed.

Lemma integer_gap x k : integer x -> x <= IZR k \/ IZR k + 1 <= x.
Proof.
  intros (n & ->). rewrite <- plus_IZR.
  destruct (Z_le_gt_dec n k); [ left | right ]; apply IZR_le; lia.
Qed.

Lemma floor_is x k : IZR k <= x < IZR k + 1 -> Int_part x = k.
Proof. intros. unfold Int_part. rewrite <- (tech_up x (k + 1)); rewrite ?plus_IZR; lia || lra. Qed.

Lemma floor_above x k : IZR k <= x -> IZR k <= floor x.
Proof. intros. pose proof (base_Int_part x). apply IZR_le, Zlt_succ_le, lt_IZR. rewrite succ_IZR. lra. Qed.
Lemma floor_below x k : x < IZR k + 1 -> floor x <= IZR k.
Proof. intros. pose proof (base_Int_part x). apply IZR_le, Zlt_succ_le, lt_IZR. rewrite succ_IZR. lra. Qed.

(** ** Powers and logarithms *)

Lemma root_exp a b : 0 < a -> root a b = exp (b * ln a).
Proof. unfold root. now destruct Rlt_dec. Qed.
Lemma root_zero a b : a <= 0 -> root a b = 0.
Proof. unfold root. destruct Rlt_dec; lra. Qed.
Lemma power_exp a b : 0 < a -> power a b = exp (b * ln a).
Proof. unfold power. now destruct Rlt_dec. Qed.
Lemma root_pos a b : 0 < a -> 0 < root a b.
Proof. intros. rewrite root_exp by easy. apply exp_pos. Qed.
Lemma power_pos a b : 0 < a -> 0 < power a b.
Proof. intros. rewrite power_exp by easy. apply exp_pos. Qed.
Lemma root_nonneg a b : 0 <= root a b.
Proof. destruct (Rlt_le_dec 0 a); [ now left; apply root_pos | now right; rewrite root_zero ]. Qed.
Lemma power_root a b : 0 <= a -> b <> 0 -> power a b = root a b.
Proof. intros. unfold power, root. repeat destruct Rlt_dec; try destruct Req_EM_T; lra. Qed.

Lemma power_whole a n : power a (IZR n) = powerRZ a n.
Proof.
  unfold power. rewrite (floor_is _ n) by lra. destruct Rlt_dec; [ now rewrite powerRZ_Rpower | ].
  destruct Rlt_dec; [ easy | ]. replace a with 0 by lra.
  destruct Req_EM_T as [ E | ]; [ apply eq_IZR in E; now subst | ].
  destruct n; simpl; rewrite ?pow_i, ?Rinv_0 by lia; easy.
Qed.

Lemma power_nonneg a b : 0 <= a -> 0 <= power a b.
Proof.
  intros. destruct (Req_dec b 0) as [ -> | ]; [ rewrite power_whole; simpl; lra | ].
  rewrite power_root by easy. apply root_nonneg.
Qed.

Lemma lt_of_powers a b n : 0 <= a -> b ^ n < a ^ n -> b < a.
Proof. intros. apply Rnot_le_lt; intro. pose proof (pow_incr a b n). lra. Qed.

Lemma le_of_powers a b n : 0 <= a -> b ^ S n <= a ^ S n -> b <= a.
Proof.
  simpl. intros. apply Rnot_lt_le; intro. pose proof (pow_le a n). pose proof (pow_lt b n).
  assert (a ^ n <= b ^ n) by (apply pow_incr; lra). nra.
Qed.

Lemma root_power a p q : 0 <= a -> p <> 0%Z -> root a (IZR p / IZR (Zpos q)) ^ Pos.to_nat q = powerRZ a p.
Proof.
  intros [ | <- ] ?.
  - rewrite <- Rpower_pow, powerRZ_Rpower, root_exp by auto using root_pos. unfold Rpower.
    rewrite ln_exp, INR_IZR_INZ, positive_nat_Z. f_equal. field. now apply not_0_IZR.
  - rewrite root_zero by lra. destruct p; simpl; rewrite ?pow_i, ?Rinv_0 by lia; easy.
Qed.

Lemma root_is a p q c :
  0 <= a -> 0 <= c -> c ^ Pos.to_nat q = powerRZ a p -> p <> 0%Z -> root a (IZR p / IZR (Zpos q)) = c.
Proof.
  intros A C E P. rewrite <- (root_power a p q A P) in E. destruct (Pos2Nat.is_succ q) as (n & N).
  rewrite N in E. apply Rle_antisym; apply (le_of_powers _ _ n); auto using root_nonneg; lra.
Qed.

Lemma sqrt_is a c : 0 <= a -> 0 <= c -> c ^ 2 = a ^ 1 -> sqrt a = c.
Proof. intros. apply sqrt_lem_1; lra. Qed.
Lemma ln_is a c : a = exp c -> ln a = c.
Proof. intros ->. apply ln_exp. Qed.
Lemma ln_mono a b : 0 < a -> a <= b -> ln a <= ln b.
Proof. intros ? [ | -> ]; [ now left; apply ln_increasing | lra ]. Qed.
Lemma exp_mono a b : a <= b -> exp a <= exp b.
Proof. intros [ | -> ]; [ now left; apply exp_increasing | lra ]. Qed.
Lemma le_of_logs a b : 0 < a -> ln b <= ln a -> b <= a.
Proof. intros. apply Rnot_lt_le; intro. pose proof (ln_increasing a b). lra. Qed.
Lemma lt_of_logs a b : 0 < a -> 0 < b -> ln b < ln a -> b < a.
Proof. intros. now apply ln_lt_inv. Qed.
Lemma exp_sum a b A B : exp a = A -> exp b = B -> exp (a + b) = A * B.
Proof. intros <- <-. apply exp_plus. Qed.
Lemma exp_root b m c : exp m = b -> exp (c * m) = root b c.
Proof. intros <-. now rewrite root_exp, ln_exp by apply exp_pos. Qed.
Lemma exp_whole b m n : exp m = b -> exp (IZR n * m) = powerRZ b n.
Proof. intros <-. now rewrite <- power_whole, power_exp, ln_exp by apply exp_pos. Qed.

(** ** Signs and bounds *)

Lemma even_power a n : 0 <= a ^ (2 * n).
Proof. rewrite pow_sqr. apply pow_le. nra. Qed.
Lemma inverse_neg b : b < 0 -> 0 < - / b.
Proof. intros B. apply Rinv_lt_0_compat in B. lra. Qed.
Lemma inverse_above b h : 0 < b -> b <= h -> / h <= opaque (/ b).
Proof. apply Rinv_le_contravar. Qed.
Lemma inverse_below b h : b < 0 -> h <= b -> opaque (/ b) <= / h.
Proof. intros. unfold opaque. apply Ropp_le_cancel. rewrite <- !Rinv_opp. apply Rinv_le_contravar; lra. Qed.

Lemma root_below a c h : 0 <= c -> a <= h -> root a c <= exp (c * ln h).
Proof.
  intros. destruct (Rlt_le_dec 0 a); [ | rewrite root_zero by easy; left; apply exp_pos ].
  rewrite root_exp by easy. apply exp_mono. pose proof (ln_mono a h). nra.
Qed.

Lemma root_above a c h : c <= 0 -> 0 < a -> a <= h -> exp (c * ln h) <= root a c.
Proof. intros. rewrite root_exp by easy. apply exp_mono. pose proof (ln_mono a h). nra. Qed.

Lemma power_below a b h c : 0 <= a -> 0 <= b -> a <= h -> b * ln h <= c -> power a b <= exp c.
Proof.
  intros. apply Rle_trans with (exp (b * ln h)); [ | now apply exp_mono ].
  destruct (Req_dec b 0) as [ -> | ]; [ rewrite power_whole, Rmult_0_l, exp_0; simpl; lra | ].
  rewrite power_root by easy. now apply root_below.
Qed.

Lemma cos_turns x k : cos x = cos (x - IZR k * (2 * PI)).
Proof.
  assert (S : sin (IZR k * PI) = 0) by (apply sin_eq_0_1; eauto).
  replace (IZR k * (2 * PI)) with (2 * (IZR k * PI)) by ring.
  rewrite cos_minus, cos_2a_sin, sin_2a, S. ring.
Qed.

Lemma sin_turns x k : sin x = cos (x - PI / 2 - IZR k * (2 * PI)).
Proof. rewrite <- cos_turns, <- cos_shift, <- cos_neg. f_equal. ring. Qed.

Lemma cosh_pos x : 0 < cosh x.
Proof. unfold cosh. pose proof (exp_pos x). pose proof (exp_pos (- x)). lra. Qed.

(** Forms in which the argument's interval is not counted twice. *)
Lemma cosh_tight x : cosh x = sqrt (1 + ((exp x - exp (- x)) / 2) ^ 2).
Proof.
  symmetry. apply sqrt_is; [ apply Rplus_le_le_0_compat, pow2_ge_0; lra | left; apply cosh_pos | ].
  unfold cosh. rewrite exp_Ropp. field. apply exp_neq_0.
Qed.

Lemma tanh_tight x : tanh x = 1 - 2 / (exp x ^ 2 + 1).
Proof. unfold tanh, sinh, cosh. rewrite exp_Ropp. pose proof (exp_pos x). field. nra. Qed.

Lemma asin_tight x : 0 <= 1 - x ^ 2 -> asin x = 2 * atan (x / (1 + sqrt (1 - x ^ 2))).
Proof.
  intros. assert (I : -1 <= x <= 1) by nra. pose proof (asin_bound x). pose proof PI_RGT_0.
  rewrite <- Rsqr_pow2, <- cos_asin by easy. rewrite <- (sin_asin x I) at 2.
  set (h := asin x / 2). assert (0 < cos h) by (apply cos_gt_0; unfold h; lra).
  assert (E : asin x = 2 * h) by (unfold h; lra). rewrite E, sin_2a, cos_2a_cos.
  rewrite <- (atan_tan h) at 1 by lra. do 2 f_equal. unfold tan. field. nra.
Qed.

Lemma acos_from_asin x : acos x = PI / 2 - asin x.
Proof. unfold acos, asin. repeat destruct Rle_dec; lra. Qed.

Lemma cos_square x : cos x ^ 2 = 1 - sin x ^ 2.
Proof. rewrite <- !Rsqr_pow2. apply cos2. Qed.

Lemma cancel_le f s : 0 < f -> 0 <= f * s -> 0 <= s. Proof. nra. Qed.
Lemma cancel_lt f s : 0 < f -> 0 < f * s -> 0 < s. Proof. nra. Qed.
Lemma cancel_eq f s : 0 < f -> f * s = 0 -> s = 0. Proof. nra. Qed.

(** ** Changes of variable *)

Lemma above r x : exists u, x = r + u /\ True.
Proof. exists (x - r). lra. Qed.
Lemma below r x : exists u, x = r - u /\ True.
Proof. exists (r - x). lra. Qed.
Lemma fraction x : exists u, floor x = x - u /\ 0 <= u < 1.
Proof. exists (x - floor x). pose proof (base_Int_part x). unfold floor. lra. Qed.

Lemma reciprocal a x : 0 < a -> a <= x -> exists u, x = 1 / u /\ 0 < u <= 1 / a /\ (a = x \/ u < 1 / a).
Proof.
  intros. exists (/ x). split; [ field; lra | ]. pose proof (Rinv_0_lt_compat x).
  pose proof (Rinv_le_contravar a x). pose proof (Rinv_lt_contravar a x). assert (0 < a * x) by nra. lra.
Qed.

Lemma segment a b x :
  a <= x <= b \/ b <= x <= a ->
  exists u, x = a + u * (b - a) /\ 0 <= u <= 1 /\ (x = a \/ 0 < u) /\ (x = b \/ u < 1).
Proof.
  intros. destruct (Req_dec a b); [ exists (1 / 2); lra | ].
  set (u := (x - a) / (b - a)). assert (x = a + u * (b - a)) by (unfold u; field; lra).
  exists u. assert (0 <= u <= 1) as ([ | Z ] & [ | O ]) by nra; repeat split; nra.
Qed.

(** ** The mean value theorem *)

Notation slope := derivable_pt_lim.
Definition between (a b t : R) : Prop := a < t < b \/ b < t < a.

Section Segments.
  Variables (f f' : R -> R) (a x : R).
  Hypotheses (at_a : continuity_pt f a) (at_x : continuity_pt f x).

  Lemma mean_value (P : R -> Prop) :
    (forall t, between a x t -> slope f t (f' t) /\ P t) ->
    x = a \/ exists t, between a x t /\ P t /\ f x = f a + f' t * (x - a).
  Proof.
    intros D. destruct (Req_dec x a); [ now left | right ].
    assert (Ends : exists l h, l < h /\ (l = a /\ h = x \/ l = x /\ h = a)).
    { destruct (Rlt_le_dec a x); [ exists a, x | exists x, a ]; lra. }
    destruct Ends as (l & h & Less & Ends).
    assert (In : forall t, l < t < h -> between a x t) by (unfold between; intros; lra).
    pose (smooth t I := exist _ (f' t) (proj1 (D t (In t I))) : derivable_pt f t).
    destruct (MVT f id l h smooth (fun t _ => derivable_pt_id t) Less) as (t & I & E).
    - intros t ?. assert (t = a \/ t = x \/ l < t < h) as [ -> | [ -> | I ] ] by lra; auto.
      apply derivable_continuous_pt, smooth, I.
    - intros. apply derivable_continuous_pt, derivable_pt_id.
    - rewrite derive_pt_id in E. unfold id in E; simpl in E. exists t.
      repeat split; [ auto | apply D; auto | destruct Ends as [ (-> & ->) | (-> & ->) ]; lra ].
  Qed.

  Ltac by_mean_value D :=
    destruct (mean_value _ D) as [ -> | (t & [ | ] & ? & ->) ]; nra.

  Lemma rising : (forall t, between a x t -> slope f t (f' t) /\ 0 <= f' t) -> a <= x -> f a <= f x.
  Proof. intros D ?. by_mean_value D. Qed.
  Lemma falling : (forall t, between a x t -> slope f t (f' t) /\ f' t <= 0) -> x <= a -> f a <= f x.
  Proof. intros D ?. by_mean_value D. Qed.
  Lemma rising_strictly : (forall t, between a x t -> slope f t (f' t) /\ 0 < f' t) -> a < x -> f a < f x.
  Proof. intros D ?. destruct (mean_value _ D) as [ | (t & _ & ? & ->) ]; nra. Qed.
  Lemma falling_strictly : (forall t, between a x t -> slope f t (f' t) /\ f' t < 0) -> x < a -> f a < f x.
  Proof. intros D ?. destruct (mean_value _ D) as [ | (t & _ & ? & ->) ]; nra. Qed.

  Lemma valley : (forall t, between a x t -> slope f t (f' t) /\ 0 <= f' t * (t - a)) -> f a <= f x.
  Proof.
    intros D. destruct (mean_value _ D) as [ -> | (t & [ | ] & ? & ->) ];
      [ lra | assert (0 <= f' t) by nra | assert (f' t <= 0) by nra ]; nra.
  Qed.

  Lemma at_most (m r : R) :
    (forall t, between a x t -> slope f t (f' t) /\ Rabs (f' t) <= m) ->
    0 <= m /\ - r <= x - a <= r -> f a - m * r <= f x.
  Proof.
    intros D ?. destruct (mean_value _ D) as [ -> | (t & [ | ] & M & ->) ];
      [ | unfold Rabs in M; destruct Rcase_abs .. ]; nra.
  Qed.
End Segments.

Lemma slope_continuous f x d : slope f x d -> continuity_pt f x.
Proof. intros. apply derivable_continuous_pt. now exists d. Qed.

Lemma convex f f' f'' a x :
  continuity_pt f a -> continuity_pt f x -> continuity_pt f' a ->
  (forall t, between a x t -> slope f t (f' t) /\ slope f' t (f'' t) /\ 0 <= f'' t) ->
  f' a = 0 -> f a <= f x.
Proof.
  intros ? ? ? D Flat. apply (valley f f'); auto. intros t T. destruct (D t T) as (? & S & _).
  split; [ easy | ]. apply slope_continuous in S.
  destruct (mean_value f' f'' a t) with (P := fun u => 0 <= f'' u) as [ -> | (u & _ & ? & ->) ]; auto.
  - intros u U. apply D. unfold between in *. lra.
  - lra.
  - rewrite Flat. pose proof (pow2_ge_0 (t - a)). nra.
Qed.

(** ** Derivatives and continuity, by the structure of a term *)

Lemma slope_is f x d e : slope f x d -> d = e -> slope f x e.
Proof. now intros ? <-. Qed.
Lemma slope_of g f x d e : slope f x d -> slope g (f x) e -> slope (fun t => g (f t)) x (e * d).
Proof. apply derivable_pt_lim_comp. Qed.

Lemma slope_inverse x : x <> 0 -> slope Rinv x (- / x ^ 2).
Proof.
  intros. apply (derivable_pt_lim_ext (fun t => 1 / t)); [ intros; lra | ]. eapply slope_is.
  - apply (derivable_pt_lim_div (fun _ => 1) id); auto using derivable_pt_lim_id.
    apply derivable_pt_lim_const.
  - unfold id, Rsqr. now field.
Qed.

Lemma slope_where_positive f g h x d :
  continuity_pt h x -> 0 < h x -> (forall t, 0 < h t -> f t = g t) -> slope g x d -> slope f x d.
Proof.
  intros C P E. destruct (C (h x) P) as (r & ? & Near).
  apply (derivable_pt_lim_locally_ext g f x (x - r) (x + r)); [ lra | ]. intros t ?. symmetry. apply E.
  destruct (Req_dec x t) as [ <- | ]; [ easy | ].
  assert (A : Rabs (h t - h x) < h x) by (apply Near; repeat split; [ easy | apply Rabs_def1; lra ]).
  apply Rabs_def2 in A. lra.
Qed.

Lemma slope_power a b x da db :
  slope a x da -> slope b x db -> 0 < a x ->
  slope (fun t => power (a t) (b t)) x (power (a x) (b x) * (db * ln (a x) + b x * (/ a x * da))).
Proof.
  intros. rewrite power_exp by easy.
  apply (slope_where_positive _ (fun t => exp (b t * ln (a t))) a); eauto using slope_continuous, power_exp.
  apply (slope_of exp); [ | apply derivable_pt_lim_exp ].
  apply (derivable_pt_lim_mult b (fun t => ln (a t))); auto using slope_of, derivable_pt_lim_ln.
Qed.

Lemma slope_fixed (f : R -> R -> R) c c' x :
  (forall a b, 0 < a -> f a b = exp (b * ln a)) -> c' = c - 1 -> 0 < x -> slope (fun t => f t c) x (c * f x c').
Proof.
  intros E -> ?. rewrite E by easy.
  apply (slope_where_positive _ (fun t => Rpower t c) id);
    [ apply derivable_continuous_pt, derivable_pt_id | easy | intros; now apply E
    | now apply derivable_pt_lim_power ].
Qed.

Lemma slope_abs x : x <> 0 -> slope Rabs x (x / Rabs x).
Proof.
  intros. destruct (Rlt_le_dec x 0); eapply slope_is;
    [ now apply Rabs_derive_2 | rewrite Rabs_left | apply Rabs_derive_1 | rewrite Rabs_pos_eq ];
    try field; lra.
Qed.

Lemma slope_quotient f g x df dg :
  slope f x df -> slope g x dg -> g x <> 0 -> slope (fun t => f t / g t) x ((df * g x - dg * f x) / g x ^ 2).
Proof. rewrite <- Rsqr_pow2. apply derivable_pt_lim_div. Qed.

Lemma slope_tan x : cos x <> 0 -> slope tan x (1 + tan x ^ 2).
Proof.
  intros. eapply slope_is; [ apply slope_quotient | ];
    auto using derivable_pt_lim_sin, derivable_pt_lim_cos. unfold tan. now field.
Qed.

Lemma slope_tanh x : slope tanh x (1 - tanh x ^ 2).
Proof.
  pose proof (cosh_pos x). eapply slope_is; [ apply slope_quotient | ];
    auto using derivable_pt_lim_sinh, derivable_pt_lim_cosh; unfold tanh; try field; lra.
Qed.

Lemma slope_asin x : 0 < 1 - x ^ 2 -> slope asin x (1 / sqrt (1 - x ^ 2)).
Proof.
  intros. assert (I : -1 < x < 1) by nra. rewrite <- Rsqr_pow2. apply (derive_pt_eq_1 _ _ _ _ (derive_pt_asin x I)).
Qed.

Lemma slope_acos x : 0 < 1 - x ^ 2 -> slope acos x (-1 / sqrt (1 - x ^ 2)).
Proof.
  intros. assert (I : -1 < x < 1) by nra. rewrite <- Rsqr_pow2. apply (derive_pt_eq_1 _ _ _ _ (derive_pt_acos x I)).
Qed.

Lemma root_continuous c x : 0 < c -> 0 <= x -> continuity_pt (fun t => root t c) x.
Proof.
  intros C [ | <- ]; [ eapply slope_continuous, (slope_fixed root); auto using root_exp | ].
  intros e E. exists (exp (ln e / c)). split; [ apply exp_pos | ]. intros t (_ & Near). simpl in *.
  unfold R_dist in *. rewrite (root_zero 0), Rminus_0_r, Rabs_pos_eq by (lra || apply root_nonneg).
  destruct (Rlt_le_dec 0 t); [ | now rewrite root_zero ]. apply Rabs_def2 in Near.
  rewrite root_exp, <- (exp_ln e) by easy. apply exp_increasing.
  replace (ln e) with (c * ln (exp (ln e / c))) by (rewrite ln_exp; field; lra).
  apply Rmult_lt_compat_l, ln_increasing; lra.
Qed.

Lemma continuous_of g f x : continuity_pt f x -> continuity_pt g (f x) -> continuity_pt (fun t => g (f t)) x.
Proof. apply continuity_pt_comp. Qed.

Lemma power_continuous a b x :
  continuity_pt a x -> continuity_pt b x -> 0 < a x -> continuity_pt (fun t => power (a t) (b t)) x.
Proof.
  intros A B P. destruct (A (a x) P) as (r & ? & Near).
  apply (continuity_pt_locally_ext (fun t => exp (b t * ln (a t))) _ r); [ easy | | ].
  - intros t T. symmetry. apply power_exp. destruct (Req_dec x t) as [ <- | ]; [ easy | ].
    assert (Close : Rabs (a t - a x) < a x) by now apply Near. apply Rabs_def2 in Close. lra.
  - apply (continuous_of exp); [ | reg ]. apply (continuity_pt_mult b (fun t => ln (a t))); [ easy | ].
    apply continuous_of; [ easy | ]. now eapply slope_continuous, derivable_pt_lim_ln.
Qed.

Lemma asin_continuous x : continuity_pt asin x.
Proof.
  pose (reach t := (1 + Rabs t + Rabs (Rabs t - 1)) / 2).
  assert (Reach : forall t, (-1 <= t <= 1 /\ reach t = 1) \/ (1 < t /\ reach t = t) \/ (t < -1 /\ reach t = - t)).
  { intro t. unfold reach, Rabs. destruct (Rcase_abs t); destruct Rcase_abs; lra. }
  apply (continuity_pt_locally_ext (fun t => 2 * atan (t / (reach t + sqrt (1 - t ^ 2)))) _ 1); [ lra | | ].
  - intros t _. destruct (Reach t) as [ (? & ->) | [ (? & ->) | (? & ->) ] ]; [ symmetry; apply asin_tight; nra | .. ];
      rewrite sqrt_neg_0 by nra; unfold asin; repeat destruct Rle_dec; try lra.
    + replace (t / (t + 0)) with 1 by (field; lra). rewrite atan_1. lra.
    + replace (t / (- t + 0)) with (- (1)) by (field; lra). rewrite atan_opp, atan_1. lra.
  - apply (continuity_pt_scal (fun t => atan _)), (continuous_of atan);
      [ | eapply slope_continuous, derivable_pt_lim_atan ].
    apply (continuity_pt_div id); [ reg | | pose proof (sqrt_pos (1 - x ^ 2)); specialize (Reach x); lra ].
    apply (continuity_pt_plus reach); [ unfold reach; reg | apply (continuous_of sqrt); [ reg | ] ].
    apply Hierarchy.continuity_pt_filterlim, ElemFct.continuous_sqrt.
Qed.

(** ** Tactics *)

Lemma apart_product a b : a * b <> 0 -> a <> 0 /\ b <> 0.
Proof. apply Rmult_neq_0_reg. Qed.
Lemma apart_power a n : a ^ S n <> 0 -> a <> 0.
Proof. now intros (? & _)%apart_product. Qed.
Lemma apart_inverse a : / a <> 0 -> a <> 0.
Proof. intros N ->. apply N, Rinv_0. Qed.

(** The side conditions of field, from facts about the denominators as they were written. *)
Ltac each_nonzero :=
  repeat split;
  first
    [ exact I
    | match goal with |- ?G => match goal with H : G |- _ => exact H end end
    | apply exp_neq_0
    | apply Rgt_not_eq; first [ apply sqrt_lt_R0 | apply root_pos | apply power_pos ]; lra
    | apply pow_nonzero; each_nonzero
    | apply Rinv_neq_0_compat; each_nonzero
    | apply Rabs_no_R0; each_nonzero
    | apply Ropp_neq_0_compat; each_nonzero
    | apply Rmult_integral_contrapositive_currified; each_nonzero
    | let Z := fresh in
      intro Z;
      first
        [ clear - Z; lra
        | match goal with H : 0 < _ |- _ => clear - H Z; lra end
        | match goal with H : _ <> 0 |- _ => clear - H Z; lra end
        | match goal with
          | H : ?d <> 0 |- _ =>
            apply H; clear H; field_simplify_eq; [ clear - Z; nra | clear Z; each_nonzero .. ]
          end ] ].

Ltac nonzero :=
  unfold apart in *;
  repeat match goal with
  | H : _ * _ <> 0 |- _ => apply apart_product in H; destruct H
  | H : _ / _ <> 0 |- _ => apply apart_product in H; destruct H
  | H : _ ^ S _ <> 0 |- _ => apply apart_power in H
  | H : / _ <> 0 |- _ => apply apart_inverse in H
  end;
  each_nonzero.

Ltac arithmetic := clear; first [ lra | field; lra ].

(** [reduce] applies the relations among roots, sines and cosines. *)
Ltac algebra reduce :=
  first
    [ solve [ field; nonzero ]
    | field_simplify_eq; [ reduce; first [ clear; lra | field; nonzero ] | nonzero .. ] ].

(** A function at an argument where it has a simple value, or at which it takes one branch. *)
Ltac evaluate :=
  lazymatch goal with
  | |- Rabs ?a = _ => first [ rewrite (Rabs_pos_eq a) by lra | rewrite (Rabs_left1 a) by lra ]; lra
  | |- Rmin _ _ = _ => first [ apply Rmin_left; lra | apply Rmin_right; lra ]
  | |- Rmax _ _ = _ => first [ apply Rmax_left; lra | apply Rmax_right; lra ]
  | |- (if ?choice then _ else _) = _ => destruct choice; lra
  | |- sqrt _ = _ => apply sqrt_is; lra
  | |- floor _ = _ => apply (f_equal IZR), floor_is; lra
  | |- root _ _ = _ => apply root_is; try discriminate; simpl; lra
  | |- power _ (IZR _) = _ => rewrite power_whole; simpl; first [ lra | apply f_equal; lra ]
  | |- power _ _ = _ => rewrite power_root by lra; first [ reflexivity | evaluate ]
  | |- tanh _ = _ => rewrite tanh_tight, exp_0; lra
  | |- _ =>
    rewrite ?exp_0, ?ln_1, ?sin_0, ?cos_0, ?tan_0, ?asin_0, ?acos_1, ?atan_0, ?sinh_0, ?cosh_0; lra
  end.

Ltac known_slope :=
  lazymatch goal with
  | |- slope Rinv _ _ => apply slope_inverse; nonzero
  | |- slope (fun u => u ^ _) _ _ => apply derivable_pt_lim_pow
  | |- slope (fun u => root u (IZR ?p / IZR ?q)) _ _ =>
    let lower := eval compute in (p - q)%Z in
    apply (slope_fixed root _ (IZR lower / IZR q) _ root_exp); lra
  | |- slope (fun u => power u ?c) _ _ => apply (slope_fixed power c (c - 1) _ power_exp); lra
  | |- slope sqrt _ _ => apply derivable_pt_lim_sqrt; lra
  | |- slope ln _ _ => apply derivable_pt_lim_ln; lra
  | |- slope exp _ _ => apply derivable_pt_lim_exp
  | |- slope sin _ _ => apply derivable_pt_lim_sin
  | |- slope cos _ _ => apply derivable_pt_lim_cos
  | |- slope tan _ _ => apply slope_tan; nonzero
  | |- slope asin _ _ => apply slope_asin; lra
  | |- slope acos _ _ => apply slope_acos; lra
  | |- slope atan _ _ => apply derivable_pt_lim_atan
  | |- slope sinh _ _ => apply derivable_pt_lim_sinh
  | |- slope cosh _ _ => apply derivable_pt_lim_cosh
  | |- slope tanh _ _ => apply slope_tanh
  | |- slope Rabs _ _ => apply slope_abs; nonzero
  end.

Ltac find_slope :=
  let chain g a := eapply (slope_of g a); [ find_slope | cbv beta; known_slope ] in
  lazymatch goal with
  | |- slope (fun _ => ?c) _ _ => apply (derivable_pt_lim_const c)
  | |- slope (fun t => t) _ _ => apply derivable_pt_lim_id
  | |- slope (fun t => @?a t + @?b t) _ _ => eapply (derivable_pt_lim_plus a b); find_slope
  | |- slope (fun t => @?a t - @?b t) _ _ => eapply (derivable_pt_lim_minus a b); find_slope
  | |- slope (fun t => @?a t * @?b t) _ _ => eapply (derivable_pt_lim_mult a b); find_slope
  | |- slope (fun t => @?a t / @?b t) _ _ =>
    eapply (slope_quotient a b); [ find_slope | find_slope | cbv beta; nonzero ]
  | |- slope (fun t => - @?a t) _ _ => eapply (derivable_pt_lim_opp a); find_slope
  | |- slope (fun t => power (@?a t) (@?b t)) _ _ =>
    lazymatch b with
    | fun _ => ?c => chain (fun u => power u c) a
    | _ => eapply (slope_power a b); [ find_slope | find_slope | cbv beta; lra ]
    end
  | |- slope (fun t => ?g (@?a t) ?c) _ _ => chain (fun u => g u c) a
  | |- slope (fun t => ?g (@?a t)) _ _ => chain g a
  end.

Ltac derive :=
  eapply slope_is; [ find_slope | cbn [ INR Nat.pred ]; first [ solve [ field; nonzero ] | lra ] ].

Ltac known_continuous :=
  lazymatch goal with
  | |- continuity_pt sqrt _ => apply continuity_pt_sqrt; lra
  | |- continuity_pt asin _ => apply asin_continuous
  | |- continuity_pt Rabs _ => apply Rcontinuity_abs
  | |- _ => first [ apply root_continuous; lra | eapply slope_continuous; known_slope ]
  end.

Ltac continuous :=
  let chain g a := apply (continuous_of g a); [ continuous | cbv beta; known_continuous ] in
  lazymatch goal with
  | |- continuity_pt (fun _ => ?c) _ => apply continuity_pt_const; intros ? ?; reflexivity
  | |- continuity_pt (fun t => t) _ => apply derivable_continuous_pt, derivable_pt_id
  | |- continuity_pt (fun t => @?a t + @?b t) _ => apply (continuity_pt_plus a b); continuous
  | |- continuity_pt (fun t => @?a t - @?b t) _ => apply (continuity_pt_minus a b); continuous
  | |- continuity_pt (fun t => @?a t * @?b t) _ => apply (continuity_pt_mult a b); continuous
  | |- continuity_pt (fun t => @?a t / @?b t) _ =>
    apply (continuity_pt_div a b); [ continuous | continuous | cbv beta; nonzero ]
  | |- continuity_pt (fun t => - @?a t) _ => apply (continuity_pt_opp a); continuous
  | |- continuity_pt (fun t => power (@?a t) (@?b t)) _ =>
    apply (power_continuous a b); [ continuous | continuous | cbv beta; lra ]
  | |- continuity_pt (fun t => ?g (@?a t) ?c) _ => chain (fun u => g u c) a
  | |- continuity_pt (fun t => ?g (@?a t)) _ => chain g a
  end.

(** lra would multiply a large product out. *)
Ltac signs :=
  lazymatch goal with
  | |- ?P -> ?P => exact (fun p => p)
  | |- 0 <= ?a -> 0 <= ?b -> 0 <= ?a + ?b => apply Rplus_le_le_0_compat
  | |- _ => lra
  end.

(** A sum of products of squares, and of numbers and variables that are not negative. *)
Ltac nonnegative :=
  lazymatch goal with
  | |- 0 <= _ + _ => apply Rplus_le_le_0_compat; nonnegative
  | |- 0 <= _ * _ => apply Rmult_le_pos; nonnegative
  | |- 0 <= _ ^ 2 => apply pow2_ge_0
  | |- 0 <= _ ^ _ => apply pow_le; nonnegative
  | |- 0 <= IZR _ => apply IZR_le; discriminate
  | |- _ => first [ assumption | lra ]
  end.

(** The theorem's connectives. *)
Ltac logic := intros; match goal with H : integer ?x |- _ \/ integer ?x => now right | _ => lra end.
