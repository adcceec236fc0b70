//! LibTween's enums. The `godot` crate registers and documents plain constants only.

use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};
use tween::*;

use super::LibTween;

/// Declares the constants for Rust, for Godot and for the class reference. Godot takes those of the enum `""` as plain
/// constants. Their comments are in Godot's own markup.
macro_rules! enums {
    ($($enum:literal { $($(#[doc = $doc:literal])+ $name:ident = $value:expr,)+ })+) => {
        impl LibTween {
            $($($(#[doc = $doc])+ pub const $name: u32 = $value;)+)+
        }

        pub fn register() {
            $(
                let enumerators = vec![$(IntegerConstant::new(stringify!($name), LibTween::$name)),+];
                ExportConstant::new(LibTween::class_id(), ConstantKind::Enum { name: $enum.into(), enumerators }).register();
            )+
        }

        #[cfg(feature = "editor")]
        const _: () = {
            use godot::private::{__GODOT_DOCS_REGISTRY, DocsItem, DocsShard, InherentImplDocs};
            const XML: &str =
                concat!($($("<constant name=\"", stringify!($name), "\" value=\"\">", $($doc,)+ "</constant>",)+)+);
            godot::sys::shard_add!(__GODOT_DOCS_REGISTRY; DocsShard::new::<LibTween>(DocsItem::InherentImpl(
                InherentImplDocs { constants_xml: XML, ..Default::default() }
            )));
        };
    };
}

enums! {
    "FinishReason" {
        /// The tween has not finished.
        REASON_NONE = TWEEN_REASON_NONE,
        /// It played to its end.
        REASON_COMPLETED = TWEEN_REASON_COMPLETED,
        /// It played backward to its start.
        REASON_REWOUND = TWEEN_REASON_REWOUND,
        /// It was killed.
        REASON_KILLED = TWEEN_REASON_KILLED,
        /// A newer tween took its property over. See [method set_replace].
        REASON_REPLACED = TWEEN_REASON_REPLACED,
        /// Its bound node was freed, or all that it moves was.
        REASON_OWNER_GONE = TWEEN_REASON_OWNER_GONE,
    }
    "LoopMode" {
        /// For a whole tween: each loop reads its start values afresh, as a [Tween] does. Seeking across loops then
        /// depends on what has been played.
        LOOP_CONTINUE = 0,
        /// Each loop is exactly like the first.
        LOOP_RESTART = 1,
        /// Every other loop plays backward.
        LOOP_YOYO = 2,
        /// For a step: a yoyo that eases the same way out and back, so that [constant Tween.EASE_OUT] slows into both
        /// ends.
        LOOP_YOYO_SAME_EASE = 3,
        /// For a step: each loop repeats the first one's change, from where the last one ended.
        LOOP_INCREMENTAL = 4,
    }
    "StopMode" {
        /// It ends with the loop that is under way.
        STOP_AFTER_LOOP = TWEEN_STOP_AFTER_ITERATION,
        /// The same, but a yoyo on its way out first comes back.
        STOP_AT_START = TWEEN_STOP_AT_START,
        /// The same, but a yoyo on its way back first goes out again.
        STOP_AT_END = TWEEN_STOP_AT_END,
    }
    "StaggerOrder" {
        /// The first step starts first.
        STAGGER_FROM_START = TWEEN_STAGGER_FROM_START,
        /// The last step starts first.
        STAGGER_FROM_END = TWEEN_STAGGER_FROM_END,
        /// The middle step starts first.
        STAGGER_FROM_CENTER = TWEEN_STAGGER_FROM_CENTER,
    }
    "PathMode" {
        /// A smooth curve through the waypoints.
        PATH_CATMULL_ROM = TWEEN_PATH_CATMULL_ROM,
        /// Straight lines between the waypoints.
        PATH_LINEAR = TWEEN_PATH_LINEAR,
        /// A smooth curve that does not loop or overshoot among unevenly spaced waypoints.
        PATH_CENTRIPETAL = TWEEN_PATH_CENTRIPETAL,
    }
    "AngleMode" {
        /// Turns by at most half a turn.
        ANGLE_SHORTEST = TWEEN_ANGLE_SHORTEST,
        /// Turns the way that the angle grows.
        ANGLE_INCREASING = TWEEN_ANGLE_INCREASING,
        /// Turns the way that the angle shrinks.
        ANGLE_DECREASING = TWEEN_ANGLE_DECREASING,
    }
    "ColorMode" {
        /// Mixes colours as they are stored, as a [Tween] does.
        COLOR_SRGB = TWEEN_COLOR_SRGB,
        /// Mixes colours as light mixes.
        COLOR_LINEAR = TWEEN_COLOR_LINEAR,
        /// Mixes colours in steps that look even.
        COLOR_OKLAB = TWEEN_COLOR_OKLAB,
    }
    "" {
        /// Add this to an [enum StaggerOrder]: the spacing is from the first start to the last, not between neighbours.
        STAGGER_TOTAL = TWEEN_STAGGER_TOTAL,
        /// Add this to a [enum PathMode]: time is shared out by distance, not equally among the legs.
        PATH_EVEN_SPEED = TWEEN_PATH_EVEN_SPEED,
        /// Add this to a [enum PathMode]: the path ends where it starts, with no corner there.
        PATH_CLOSED = TWEEN_PATH_CLOSED,
        /// Add this to a [enum PathMode]: a tween's only step keeps its pace when it is retargeted.
        PATH_KEEP_PACE = TWEEN_PATH_KEEP_PACE,
        /// Add this to a [enum ColorMode]: a transparent colour does not tint the mix.
        COLOR_PREMULTIPLIED = TWEEN_COLOR_PREMULTIPLIED,
    }
}

/// A TWEEN_REASON_ constant, typed for scripts as `LibTween.FinishReason`.
#[derive(Debug, Default)]
pub struct FinishReason(pub u32);

impl GodotConvert for FinishReason {
    type Via = i64;

    fn godot_shape() -> GodotShape {
        let godot_name = Some("LibTween.FinishReason".into());
        GodotShape::Enum { variant_type: VariantType::INT, enumerators: [][..].into(), godot_name, is_bitfield: false }
    }
}

impl ToGodot for FinishReason {
    type Pass = godot::meta::conv::ByValue;

    fn to_godot(&self) -> i64 {
        self.0.into()
    }
}

/// The library's style of repeat for a `LOOP_` constant.
pub fn style(mode: i64) -> Result<u32, String> {
    Ok(match crate::constant(mode) {
        LibTween::LOOP_CONTINUE => TWEEN_REPEAT_RESTART | TWEEN_REPEAT_AFRESH,
        LibTween::LOOP_RESTART => TWEEN_REPEAT_RESTART,
        LibTween::LOOP_YOYO => TWEEN_REPEAT_YOYO,
        LibTween::LOOP_YOYO_SAME_EASE => TWEEN_REPEAT_YOYO_SAME_EASE,
        LibTween::LOOP_INCREMENTAL => TWEEN_REPEAT_INCREMENTAL,
        _ => return Err(format!("{mode} is not a LOOP_ constant")),
    })
}

/// The library's extra iterations for Godot's number of loops, where 0 or less is forever.
pub fn repeats(loops: i64) -> Result<i32, String> {
    if loops < -1 {
        warn!("{loops} loops are taken to be endless");
    }
    i32::try_from(loops.max(0)).map(|loops| loops - 1).map_err(|_| format!("{loops} loops are too many"))
}
