//! The search's parameters, tuned by SPSA with `train quoridor tune`.

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:expr, by $step:expr;)*) => {
        /// The parameters of the searches. A gap is between a move's rank and the
        /// best, at 64 to a logit. Reductions are in 64ths of a ply.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tuning {
            $($(#[$doc])* pub(crate) $name: i32,)*
        }

        impl Tuning {
            /// The values that the engine plays with.
            pub const CHOSEN: Tuning = Tuning { $($name: $value,)* };

            /// Each parameter's name, its value, and the step by which SPSA perturbs it.
            #[cfg(feature = "training")]
            pub fn numbers(&mut self) -> Vec<(&'static str, &mut i32, i32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

tuning! {
    /// Reverse futility pruning cuts off a node whose static evaluation is this far above beta.
    futility_margin = 62, by 30;
    /// What each ply of depth adds to the futility margin.
    futility_margin_per_ply = 81, by 25;
    /// Late move pruning drops a wall whose gap is wider than this.
    widest_gap = 185, by 40;
    /// What each ply of depth adds to the widest gap.
    gap_per_ply = 30, by 15;
    /// What the widest gap loses for each 100 by which the static evaluation is below alpha.
    gap_when_behind = 7, by 12;
    /// The base late move reduction, of every move but the first.
    reduction = 40, by 25;
    /// The reduction for each logit of gap.
    reduction_per_logit = 15, by 10;
    /// What each doubling of the depth adds to the reduction for a logit.
    reduction_by_depth = 23, by 4;
    /// The reduction for each doubling of the moves tried.
    reduction_when_late = 16, by 10;
    /// How much less a move is reduced at a PV node.
    pv_relief = 78, by 30;
    /// The further reduction for each 100 by which a move's static evaluation is below alpha.
    reduction_when_behind = 18, by 12;
    /// What the highest history score adds to a move's rank.
    history = 74, by 40;
    /// What being a killer or a counter move adds to a move's rank.
    killer = 95, by 30;
    /// How much of a ply the likeliest move is spared, for each logit by which it leads the next.
    extension_per_logit = 10, by 3;
    /// How far the value of a node that reverse futility cuts off is drawn back to beta, in 64ths.
    futility_caution = 30, by 14;
    /// The table's move is singular if no other comes within this of its value.
    singular_margin = 60, by 20;
    /// Half the width of the first aspiration window.
    window = 53, by 20;
    /// Among four: the weight of the policy against the chances seen so far, in hundredths.
    exploration = 24, by 8;
    /// Among four: how much worse than the best tried move an untried one is taken to be, in
    /// thousandths of a win. This is first-play urgency.
    untried_penalty = 20, by 15;
    /// Among four: the softmax temperature of the policy, in hundredths.
    temperature = 220, by 30;
}
