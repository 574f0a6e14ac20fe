//! The versions of the rules, and the one table of how they differ. `docs/earlier-rules.md` has the same in words.

/// A version of the rules. A later one is played beside the others, never in their place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    One = 1,
    Two = 2,
    Three = 3,
}

impl Rules {
    /// Oldest first.
    pub const ALL: [Self; 3] = [Self::One, Self::Two, Self::Three];
    pub const NEWEST: Self = Self::Three;

    #[inline(always)]
    pub const fn has(self, switch: Switch) -> bool {
        self as u8 >= switch.since() as u8
    }
}

macro_rules! switches {
    ($($version:ident { $($(#[$doc:meta])* $switch:ident,)+ })+) => {
        /// One way in which a version differs from the one before. Code asks for a switch, never for a version.
        #[derive(Clone, Copy)]
        pub enum Switch { $($($(#[$doc])* $switch,)+)+ }

        impl Switch {
            /// The first version that has it.
            pub const fn since(self) -> Rules {
                match self { $($(Self::$switch)|+ => Rules::$version,)+ }
            }
        }
    };
}

switches! {
    Two {
        /// A level may have kinds of piece, a flow, tables, power-ups and clocks.
        DeclaredPieces,
        /// The boosters `row`, `column` and `free_swap`, and grants of specials.
        MoreBoosters,
        CanonicalFormNamesRules,
        BoardsAlwaysListSpecials,
        CoversLieOnAnything,
        RainbowsStrikeBeside,
        SeekersClearTheWay,
        /// No shuffle follows a win.
        WinsEndTheTurn,
        IdleBoostersAreRefused,
        /// Steps and blasts add effort, as the deal and shuffles do.
        PlayAddsEffort,
        UnwinnableLevelsAreAccepted,
    }
    Three {
        /// A level may have reactions, and the other fields that came with them.
        Reactions,
        /// Only a circle of nexts is refused, and travel is bounded as things move.
        EverySlideStays,
        ExitsCannotBePassed,
        SealedRunsMakeNoLegalSwap,
        /// A booster is idle too if it hits only what does not mind, or if gravity undoes it.
        BoostersMustChangeTheGame,
        SeekersDoMostGood,
        RenewingCoversSeal,
        CoversNeedATile,
        CoatsWaitForBodies,
        ConveyorsStayClear,
        BoardsShowTimesHit,
        OnlyPlainTilesInTheBonus,
        /// A game waits for a countdown or a dead board too, and grants have `countdown` and `continues`.
        GamesWaitForAnyHelp,
        StarsFollowTheResult,
        /// A step's effort grows with the kinds alone, so that a classic step adds none. A blast's grows with them
        /// too, and with the cells that it fires from.
        EffortGrowsWithKinds,
        SpentTurnsStopReactions,
        DigestsHoldManyLayers,
        IgnoredValuesAreRefused,
    }
}
