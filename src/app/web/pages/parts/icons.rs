//! The icons, which are Lucide's. Each is a mask in the stylesheet, so it takes the colour of the text.

use maud::{Markup, PreEscaped, html};

macro_rules! icons {
    ($($icon:ident = $drawing:ident,)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Icon {
            $($icon,)+
        }

        impl Icon {
            pub(super) const ALL: &[Self] = &[$(Self::$icon,)+];

            fn drawing(self) -> icondata_core::Icon {
                match self {
                    $(Self::$icon => icondata_lu::$drawing,)+
                }
            }

            pub(super) fn name(self) -> &'static str {
                match self {
                    $(Self::$icon => stringify!($icon),)+
                }
            }
        }
    };
}

icons! {
    Again = LuRepeat, Alarm = LuCircleAlert, Axe = LuAxe, Bandage = LuBandage, Bone = LuBone, Book = LuBookOpen,
    Bow = LuBowArrow, Bug = LuBug, Close = LuX, Compass = LuCompass, Crown = LuCrown, Dice = LuDices, Dog = LuDog,
    Down = LuTrendingDown, Drop = LuDroplet, Erase = LuDelete, Eye = LuEye, Fall = LuArrowDownToLine, Fist = LuGrab,
    Flame = LuFlame, Flask = LuFlaskConical, Footprints = LuFootprints, Ghost = LuGhost, Hammer = LuHammer,
    Hand = LuHand, Heart = LuHeart, HeartCrack = LuHeartCrack, Image = LuImage, Keyboard = LuKeyboard, Link = LuLink,
    Lock = LuLock, Mask = LuVenetianMask, Moon = LuMoon, More = LuEllipsis, Music = LuMusic, Orbit = LuOrbit,
    Pack = LuBackpack, Paw = LuPawPrint, People = LuUsers, Person = LuUser, Pickaxe = LuPickaxe, Plague = LuBiohazard,
    Plus = LuPlus, Redo = LuRedo2, Scroll = LuScrollText, Send = LuSend, Shield = LuShieldHalf, Skull = LuSkull,
    Sliders = LuSlidersHorizontal, Snow = LuSnowflake, Sparkles = LuSparkles, Speech = LuMessageCircle,
    Sword = LuSword, Swords = LuSwords, Theme = LuSunMoon, Tick = LuCheck, Undo = LuUndo2, Unseen = LuEyeOff,
    Up = LuTrendingUp, Wall = LuBrickWall, Wand = LuWandSparkles, Wind = LuWind, Zap = LuZap,
    Cloud = LuCloudFog, Crosshair = LuCrosshair, Door = LuDoorOpen, Eraser = LuEraser, Fence = LuFence, Fit = LuMaximize,
    Flag = LuFlag, Grid = LuGrid3x3, Map = LuMap, Minus = LuMinus, Move = LuMove, Pin = LuMapPin, Radar = LuRadar,
    Room = LuSquare, Ruler = LuRuler, Waves = LuWaves,
}

impl Icon {
    pub(super) fn svg(self) -> String {
        let style = r#"fill="none" stroke="black" stroke-width="2" stroke-linecap="round" stroke-linejoin="round""#;
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" {style}>{}</svg>"#, self.drawing().data)
    }

    /// For a drawing to hold once, and `use` by its name.
    pub(super) fn symbol(self) -> Markup {
        html! { symbol id={ "icon-" (self.name()) } viewBox="0 0 24 24" { (PreEscaped(self.drawing().data)) } }
    }

    /// Chrome before 120 knows only the prefixed property.
    pub(super) fn rule(self) -> String {
        format!(".icon.{0} {{ -webkit-mask-image: url({0}.svg); mask-image: url({0}.svg); }}\n", self.name())
    }
}

/// It is only a picture, so the words beside it or its button's label have to say what it means.
pub fn icon(icon: Icon) -> Markup {
    html! { span.icon.(icon.name()) {} }
}

/// A button that shows only an icon.
pub fn icon_button(action: impl std::fmt::Display, picture: Icon, name: &str) -> Markup {
    html! { button.square name="do" value=(action) aria-label=(name) title=(name) { (icon(picture)) } }
}
