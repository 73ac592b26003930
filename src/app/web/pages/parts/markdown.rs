//! The GM's Markdown. Nothing in it can run a script, load anything or pass for part of the page.

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

pub fn markdown(text: &str) -> Markup {
    let mut rendered = String::new();
    let events = Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
    pulldown_cmark::html::push_html(&mut rendered, events.filter_map(made_harmless));
    html! { div.prose { (PreEscaped(rendered)) } }
}

fn made_harmless(event: Event<'_>) -> Option<Event<'_>> {
    Some(match event {
        Event::Html(typed) | Event::InlineHtml(typed) => Event::Text(typed),
        // Those who are no programmers expect a new line to stay one.
        Event::SoftBreak => Event::HardBreak,
        // The page's own headings come first.
        Event::Start(Tag::Heading { .. }) => {
            Event::Start(Tag::Heading { level: HeadingLevel::H3, id: None, classes: Vec::new(), attrs: Vec::new() })
        }
        Event::End(TagEnd::Heading(_)) => Event::End(TagEnd::Heading(HeadingLevel::H3)),
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => return None,
        Event::Start(Tag::Link { link_type, dest_url, title, id }) => {
            let is_web_address = ["https://", "http://", "/"].iter().any(|start| dest_url.starts_with(start));
            Event::Start(Tag::Link {
                link_type,
                dest_url: if is_web_address { dest_url } else { "#".into() },
                title,
                id,
            })
        }
        // Its alignment would be a style, which a page may not have.
        Event::Start(Tag::Table(_)) => Event::Start(Tag::Table(Vec::new())),
        event => event,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_stay_text_and_only_web_addresses_are_linked() {
        let typed = "**Run** <script>x</script> [a](javascript:x) [b](https://example.com) ![a map](/x.png)";
        let expected = "<strong>Run</strong> &lt;script&gt;x&lt;/script&gt; <a href=\"#\">a</a> \
            <a href=\"https://example.com\">b</a> a map";
        assert_eq!(markdown(typed).into_string(), format!("<div class=\"prose\"><p>{expected}</p>\n</div>"));
    }
}
