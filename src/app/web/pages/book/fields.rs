//! Drawing the controls of an entry's form. `lists.js` works the buttons and menus that add and drop rows.

use maud::{Markup, html};

use crate::{
    app::web::pages::parts::{fingerprint, hidden},
    editor::{Adding, Body, Control, Field, Form, Menu, Piece, Row, Rows, Typing, pieces_of},
};

pub(super) struct Drawing<'a> {
    form: &'a Form<'a>,
    stand_ins: Vec<String>,
    shows_help: bool,
}

impl<'a> Drawing<'a> {
    pub fn new(form: &'a Form<'a>) -> Self {
        Self { form, stand_ins: form.marked(), shows_help: true }
    }

    /// For a row of a table, where the first row has given the help.
    pub fn without_help(self) -> Self {
        Self { shows_help: false, ..self }
    }

    /// The whole entry.
    pub fn entry(&self) -> Markup {
        self.record(&self.form.root.children(), &self.form.root.name)
    }

    /// Some controls of one record. Those that few entries use are folded away, unless this one uses them.
    pub fn record(&self, controls: &[&Control], owner: &str) -> Markup {
        let is_folded = |control: &&Control| control.label.is_rare && !control.was_said;
        let (folded, shown): (Vec<&Control>, Vec<&Control>) = controls.iter().copied().partition(is_folded);
        html! {
            (self.boxes(&shown))
            @if !folded.is_empty() {
                details.rare id={ "more-" (owner) } { summary { "More" } (self.boxes(&folded)) }
            }
        }
    }

    pub fn boxes(&self, controls: &[&Control]) -> Markup {
        html! {
            div.boxes data-changes-only { @for control in controls { (self.labelled(control, &control.label.words)) } }
        }
    }

    /// A control with its label above it, and its help below.
    pub fn labelled(&self, control: &Control, words: &str) -> Markup {
        let label = control.label;
        let caption = html! { span.caption { (words) (self.mark(control)) } };
        let help = html! { @if self.shows_help && !label.help.is_empty() { small.help { (label.help) } } };
        html! {
            @match &control.body {
                Body::Tick { given } => div.ticked { (tick(control, *given, caption)) (help) },
                Body::Box { typing: Typing::Paragraph, .. } => {
                    label.whole { (caption) (self.bare(control, None)) (help) }
                },
                Body::Box { typing: Typing::Line, .. } => label.broad { (caption) (self.bare(control, None)) (help) },
                Body::Box { .. } => label { (caption) (self.with_unit(control, None)) (help) },
                Body::Menu { .. } => label.menu { (caption) (self.bare(control, None)) (help) },
                Body::Parts(_) | Body::Variant { .. } => fieldset.broad {
                    legend { (caption) } (self.with_unit(control, Some(words))) (help)
                },
                Body::Record { .. } | Body::Rows(_) => fieldset.whole {
                    legend { (caption) } (help) (self.bare(control, Some(words)))
                },
            }
        }
    }

    /// It does not open the dialog that other marks do, since the figure is there to be typed over.
    fn mark(&self, control: &Control) -> Markup {
        html! { @if control.holds_any(&self.stand_ins) { span.ours title="A stand-in: ours, not the book's" { "*" } } }
    }

    fn with_unit(&self, control: &Control, spoken: Option<&str>) -> Markup {
        let unit = &control.label.unit;
        html! { span.phrase { (self.bare(control, spoken)) @if !unit.is_empty() { span.unit { (unit) } } } }
    }

    /// A control with no label. `spoken` is what a screen reader calls it, unless a label is round it.
    fn bare(&self, control: &Control, spoken: Option<&str>) -> Markup {
        let name = &control.name;
        let words = spoken.unwrap_or(&control.label.words);
        html! {
            @match &control.body {
                Body::Tick { given } => (tick(control, *given, html! { (words) })),
                Body::Box { typing, given } => (text_box(name, *typing, given, spoken)),
                Body::Menu { menu, given, may_be_blank } => {
                    @let blank = may_be_blank.then_some(&*control.label.blank);
                    (select(name, &self.choices(menu, given), given, blank, spoken))
                },
                Body::Parts(parts) => @for part in parts {
                    (self.bare(part, Some(&format!("{words}: {}", part.label.words))))
                },
                Body::Variant { variants, given, is_optional, chosen, value } => {
                    (variant_menu(name, variants, given, *is_optional, words))
                    @if let (Some(chosen), Some(value)) = (chosen, value) {
                        (self.in_sentence(value, &chosen.label.words))
                    }
                },
                Body::Record { sentence: Some(sentence), controls } => (self.sentence(sentence, controls)),
                Body::Record { sentence: None, controls } => (self.record(&Vec::from_iter(controls), name)),
                Body::Rows(list) => (self.list(control, list, words)),
            }
        }
    }

    /// What a menu offers, and what it was given even if that is no longer on offer.
    fn choices(&self, menu: &Menu, given: &str) -> Vec<(String, String)> {
        let mut choices = menu.choices(self.form.rules, &self.form.root.value);
        if !given.is_empty() && choices.iter().all(|(choice, _)| choice != given) {
            choices.push((given.to_owned(), menu.name_of(self.form.rules, given)));
        }
        choices
    }

    fn sentence(&self, sentence: &'static str, controls: &[Control]) -> Markup {
        html! {
            div.sentence {
                @for piece in pieces_of(sentence, controls) {
                    @match piece {
                        Piece::Words(words) => span.words { (words) },
                        Piece::Control(control) => (self.in_sentence(control, &control.label.words)),
                    }
                }
            }
        }
    }

    fn in_sentence(&self, control: &Control, words: &str) -> Markup {
        match control.body {
            Body::Box { .. } | Body::Parts(_) => self.with_unit(control, Some(words)),
            _ => self.bare(control, Some(words)),
        }
    }

    fn list(&self, control: &Control, list: &Rows, words: &str) -> Markup {
        let are_chips = list.rows.iter().all(|row| row.control.is_none());
        html! {
            div.rows.chips[are_chips] id={ "rows-" (control.name) } {
                input hidden name=(control.name) value=(list.given) data-rows;
                @if list.is_grid && !list.rows.is_empty() {
                    (self.grid(list, words))
                } @else {
                    @for row in &list.rows { (self.row(control, list, row, words)) }
                }
                (self.adder(control, list))
            }
        }
    }

    fn row(&self, owner: &Control, list: &Rows, row: &Row, words: &str) -> Markup {
        let is_chosen = matches!(list.adding, Adding::Choice(_));
        let title = self.form.title_of(&list.adding, row);
        let spoken = if title.is_empty() { words } else { &title };
        let is_a_record = row.control.as_ref().is_some_and(|it| matches!(it.body, Body::Record { .. }));
        html! {
            div.item.record[is_a_record] id=(row_id(owner, row)) {
                div.said {
                    @if is_chosen { span.title { (title) } }
                    @if let Some(control) = &row.control { (self.in_sentence(control, spoken)) }
                }
                (drop_button(row, spoken))
            }
        }
    }

    fn grid(&self, list: &Rows, words: &str) -> Markup {
        let cells = |row: &'_ Row| row.control.iter().flat_map(Control::children).cloned().collect::<Vec<_>>();
        html! {
            table.grid {
                thead { tr {
                    @for cell in list.rows.iter().take(1).flat_map(cells) { th scope="col" { (cell.label.words) } }
                    td {}
                } }
                tbody {
                    @for (row, number) in list.rows.iter().zip(1..) {
                        tr id=[row.control.as_ref().map(|control| row_id(control, row))] {
                            @for cell in cells(row) {
                                td { (self.bare(&cell, Some(&format!("{}, row {number}", cell.label.words)))) }
                            }
                            td { (drop_button(row, &format!("row {number} of {words}"))) }
                        }
                    }
                }
            }
        }
    }

    fn adder(&self, control: &Control, list: &Rows) -> Markup {
        let what = if control.label.add.is_empty() { "one" } else { &control.label.add };
        html! {
            @match &list.adding {
                Adding::Choice(menu) => select.add data-adds aria-label={ "Add " (what) ": " (control.label.words) } {
                    option value="" { "+ " (what) }
                    @for (choice, name) in self.choices(menu, "") {
                        @if list.rows.iter().all(|row| row.token != choice) { option value=(choice) { (name) } }
                    }
                },
                Adding::Blank(token) => button.add type="button" data-adds=(token) aria-label={ "Add " (what) } {
                    "+ " (what)
                },
                Adding::Full => {},
            }
        }
    }
}

/// A place in a list may hold something else once it is saved, and what was typed there must not follow it.
fn row_id(owner: &Control, row: &Row) -> String {
    format!("row-{}-{}-{:x}", owner.name, row.token, fingerprint(row.given.to_string()))
}

fn drop_button(row: &Row, spoken: &str) -> Markup {
    html! { button.quiet.drop type="button" data-drops=(row.token) aria-label={ "Remove " (spoken) } { "✕" } }
}

/// A box that is not ticked sends nothing, so the hidden field says that it was on the form.
fn tick(control: &Control, is_ticked: bool, caption: Markup) -> Markup {
    html! {
        label.check {
            (hidden(&control.name, ""))
            input type="checkbox" name=(control.name) value="1" checked[is_ticked];
            (caption)
        }
    }
}

fn text_box(name: &str, typing: Typing, given: &str, spoken: Option<&str>) -> Markup {
    // A phone's pad of digits has no minus sign.
    let (class, keys, example) = match typing {
        Typing::Paragraph => return html! { textarea name=(name) rows="3" aria-label=[spoken] { "\n" (given) } },
        Typing::Line => return html! { input name=(name) value=(given) aria-label=[spoken]; },
        Typing::Whole { may_be_negative: false } => ("digits", Some("numeric"), None),
        Typing::Whole { may_be_negative: true } => ("digits", None, None),
        Typing::Decimal => ("digits", Some("decimal"), None),
        Typing::Short(example) => ("short", None, Some(example)),
    };
    html! {
        input class=(class) name=(name) value=(given) inputmode=[keys] placeholder=[example] aria-label=[spoken]
            autocapitalize="none" autocorrect="off" spellcheck="false";
    }
}

/// `blank` is what it says while nothing is chosen, if that may be.
fn select(name: &str, choices: &[(String, String)], given: &str, blank: Option<&str>, spoken: Option<&str>) -> Markup {
    html! {
        select name=(name) aria-label=[spoken] {
            @if let Some(blank) = blank { option value="" { @if blank.is_empty() { "–" } @else { (blank) } } }
            @for (choice, words) in choices { option value=(choice) selected[choice == given] { (words) } }
        }
    }
}

fn variant_menu(name: &str, variants: &[Field], given: &str, is_optional: bool, spoken: &str) -> Markup {
    let choices: Vec<_> = variants.iter().map(|variant| (variant.key.clone(), variant.label.words.clone())).collect();
    let blank = if is_optional { Some("nothing") } else { given.is_empty().then_some("(choose what happens)") };
    select(name, &choices, given, blank, Some(spoken))
}
