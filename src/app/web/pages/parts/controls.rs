//! Buttons and fields.

use std::fmt::Display;

use maud::{Markup, html};

use crate::app::web::services::scaling::LARGEST_PICTURE;

/// A button that submits its form. The handler reads `action` back with `Fields::pressed`.
pub fn button(action: impl Display, label: &str) -> Markup {
    html! { button name="do" value=(action) { (label) } }
}

pub fn primary(action: impl Display, label: &str) -> Markup {
    html! { button.primary name="do" value=(action) { (label) } }
}

/// A button that puts a question before it acts.
pub fn asks_first(action: impl Display, label: &str, question: &str) -> Markup {
    html! { button name="do" value=(action) data-confirm=(question) { (label) } }
}

/// Of several buttons beside some fields, the one that Enter in those fields presses.
pub fn on_enter(action: impl Display, label: &str) -> Markup {
    html! { button name="do" value=(action) data-enter { (label) } }
}

/// A small button with a short label. A screen reader says the fuller `name`.
pub fn quiet(action: impl Display, label: &str, name: impl Display) -> Markup {
    html! { button.quiet name="do" value=(action) aria-label=(name) { (label) } }
}

pub fn hidden(name: &str, value: impl Display) -> Markup {
    html! { input type="hidden" name=(name) value=(value); }
}

pub fn select<V: Display, N: Display>(
    label: &str,
    name: &str,
    options: impl IntoIterator<Item = (V, N)>,
    chosen: &str,
) -> Markup {
    html! {
        label {
            (label)
            select name=(name) {
                @for (value, text) in options {
                    option value=(value) selected[value.to_string() == chosen] { (text) }
                }
            }
        }
    }
}

/// A list that starts with nothing chosen, so that a stray tap acts on nothing.
pub fn must_choose(label: &str, name: &str, options: impl IntoIterator<Item = (String, String)>) -> Markup {
    html! {
        label {
            (label)
            select name=(name) required {
                option value="" { "Choose one" }
                @for (value, text) in options { option value=(value) { (text) } }
            }
        }
    }
}

pub fn number(label: &str, name: &str, value: impl Display) -> Markup {
    html! { label { (label) input type="number" name=(name) value=(value); } }
}

pub fn line(label: &str, name: &str, value: &str) -> Markup {
    html! { label.grow { (label) input name=(name) value=(value) autocomplete="off"; } }
}

pub fn paragraphs(label: &str, name: &str, value: &str, rows: usize) -> Markup {
    html! {
        // A parser drops one line break after the tag, so one is given for it to drop.
        label.whole { (label) textarea name=(name) rows=(rows) { "\n" (value) } }
    }
}

/// A narrow field for a word or two, with an example of them.
pub fn short(label: &str, name: &str, example: &str) -> Markup {
    html! { label { (label) (short_box(name, example, None)) } }
}

/// The same with something in it already.
pub fn short_holding(label: &str, name: &str, example: &str, value: &str) -> Markup {
    html! { label { (label) (short_box(name, example, Some(value))) } }
}

/// It takes things such as `2d6` and `5 gp`, which a phone must not capitalise or correct.
fn short_box(name: &str, example: &str, value: Option<&str>) -> Markup {
    html! {
        input.short name=(name) value=[value] placeholder=(example) autocomplete="off"
            autocapitalize="none" autocorrect="off" spellcheck="false";
    }
}

/// The field `time`, for a span such as "8 hours".
pub fn time_span(label: &str, usual: &str) -> Markup {
    html! {
        label {
            (label)
            input.short name="time" value=(usual) required autocapitalize="none" autocorrect="off" spellcheck="false";
        }
    }
}

/// The field `text`, for a file or a paste. A phone must leave it as it is typed, straight quotes included.
pub fn code_box(text: &str, rows: usize) -> Markup {
    html! {
        textarea.code name="text" rows=(rows) autocapitalize="none" autocorrect="off" spellcheck="false" { "\n" (text) }
    }
}

/// A field for words to look for. Many are the game's own, which a phone would correct to others.
pub fn search_box(name: &str, words: &str, example: Option<&str>) -> Markup {
    html! {
        input type="search" name=(name) value=(words) placeholder=[example] autocomplete="off"
            autocapitalize="none" autocorrect="off" spellcheck="false";
    }
}

pub fn check(label: &str, name: &str, value: impl Display, is_on: bool) -> Markup {
    html! { label.check { input type="checkbox" name=(name) value=(value) checked[is_on]; (label) } }
}

/// A form that gives its action as soon as a control in it changes.
pub fn instant(action: impl Display, controls: Markup) -> Markup {
    html! { form.row.fields method="post" data-auto { (hidden("do", action)) (controls) } }
}

/// A button that sends a file as the field `text`, or as the body if its route takes bytes.
/// It has no `accept` list, under which an iPhone would grey out every `.toml` file.
pub fn upload(action: &str, label: &str) -> Markup {
    instant(action, html! { label.button { (label) input type="file" name="text"; } })
}

/// A button that sends a picture to an address, with some hidden fields.
pub fn upload_picture(address: &str, label: &str, fields: Markup) -> Markup {
    html! {
        form method="post" action=(address) data-auto data-largest=(LARGEST_PICTURE) {
            (fields)
            label.button { (label) input type="file" name="picture" accept="image/jpeg,image/png,image/webp"; }
        }
    }
}

/// For a `select`: nothing, by this name, and then some numbers.
pub fn numbers_or(nothing: &str, numbers: impl IntoIterator<Item = i32>) -> Vec<(String, String)> {
    let numbers = numbers.into_iter().map(|number| (number.to_string(), number.to_string()));
    [(String::new(), nothing.to_owned())].into_iter().chain(numbers).collect()
}

/// A choice that the browser keeps for itself. `preferences.js` has the names.
pub fn preference(name: &str, label: &str) -> Markup {
    html! { button type="button" data-preference=(name) { (label) } }
}

/// A field that hides the rows of the element with this id whose `data-name` does not fit what is typed.
pub fn filter(label: &str, list_id: &str) -> Markup {
    html! {
        label.grow.screen-only {
            (label)
            input type="search" name="filter" data-filter=(list_id) autocomplete="off"
                autocapitalize="none" autocorrect="off" spellcheck="false";
        }
    }
}

/// What has been deleted, each with the action that brings it back.
pub fn bin<'a>(deleted: impl Iterator<Item = (&'a String, &'a String)>) -> Markup {
    let deleted: Vec<_> = deleted.collect();
    html! {
        @if !deleted.is_empty() {
            details #bin.card {
                summary { "Deleted (" (deleted.len()) ")" }
                form.list method="post" {
                    @for (id, name) in deleted {
                        div.row.between id={ "bin-" (id) } { (name) (button(format!("undelete|{id}"), "Bring back")) }
                    }
                }
            }
        }
    }
}
