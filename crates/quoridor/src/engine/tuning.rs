//! The numbers that shape the search. They come from `train quoridor tune`.

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:expr, by $step:expr;)*) => {
        /// The numbers that shape the search for two players. Gaps are between a move's rank and
        /// the best, 64 to a logit. Reductions are 64 to a ply.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tuning {
            $($(#[$doc])* pub(crate) $name: i32,)*
        }

        impl Tuning {
            /// The engine's own.
            pub const CHOSEN: Tuning = Tuning { $($name: $value,)* };

            /// Each number's name, the number, and a change to it that is likely to be felt.
            pub fn numbers(&mut self) -> Vec<(&'static str, &mut i32, i32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

tuning! {
    /// A position this far above beta needs no moves, ...
    swing = 54, by 30;
    /// ... and this much further for each ply of depth.
    swing_a_ply = 88, by 25;
    /// A wall is not tried beyond this gap, ...
    widest_gap = 130, by 40;
    /// ... and this much more for each ply of depth.
    gap_a_ply = 32, by 15;
    /// How much narrower that is for each 100 by which the position is below alpha.
    gap_when_behind = 11, by 12;
    /// The reduction of every move but the first.
    reduction = 14, by 25;
    /// The reduction for each logit of gap, ...
    reduction_a_logit = 27, by 10;
    /// ... and more for each doubling of the depth.
    reduction_by_depth = 21, by 4;
    /// The reduction for each doubling of the moves tried.
    reduction_when_late = 14, by 10;
    /// The reduction spared on the principal line.
    principal_relief = 11, by 30;
    /// The reduction for each 100 by which a move leaves the mover below alpha, at first sight.
    reduction_when_behind = 28, by 12;
    /// The rank that the best history adds.
    history = 79, by 40;
    /// The rank that it adds to have refuted a sibling.
    killer = 70, by 30;
    /// The first window round the last value at the root.
    window = 45, by 20;
}
