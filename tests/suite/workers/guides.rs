//! What reaches a guide, and what does not.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::json;

use super::provider::{Provider, Route, TOKENS};
use super::script::*;
use crate::tree::{Run, Tree};

fn mapped(model: impl Fn(&Task) -> serde_json::Value + Send + Sync + 'static) -> (Tree, Provider) {
    let (tree, provider) = (orders(), Provider::start(model));
    let run = provider.map(&tree, Route::Api, &[]);
    assert_eq!(run.code, 0, "{run:?}");
    (tree, provider)
}

#[test]
fn honest_prose_is_confirmed_and_marked_by_either_route() {
    let guides = [Route::Api, Route::Command].map(|route| {
        let tree = orders();
        let run = Provider::start(honest).map(&tree, route, &[]);
        assert_eq!(run.code, 0, "{run:?}");
        let line = guide_line(&tree, HOLDS).unwrap();
        assert!(line.contains("ORD100.RPGLE#L9") && line.ends_with("model)."), "{line}");
        assert_eq!(entry(&tree, HOLDS)["evidence"][0]["quote"], "if AMOUNT > 500;");
        assert!(guide_line(&tree, "# Hold an order").is_some() && guide_line(&tree, "sales").is_some());
        assert_eq!(tree.run(&["check"]).code, 0);
        read(&tree, GUIDE)
    });
    assert_eq!(guides[0], guides[1]);
}

#[test]
fn each_phase_has_its_own_model_in_its_own_wire_format() {
    let (tree, provider) = (orders(), Provider::start(honest));
    let models = "--research-model anthropic::reader --write-model gemini::writer --challenge-model ollama::critic";
    let mut command = tree.command(&["map", "orders", "--json", "--endpoint", &provider.endpoint()]);
    command.args(models.split(' ')).env("ANTHROPIC_API_KEY", "providers-key").env("FIELDGUIDE_API_KEY", "own-key");
    let spent = Run::of(command, "").json().remove(0);
    assert_eq!(entry(&tree, HOLDS)["verdict"], "confirmed");
    let calls = provider.calls();
    assert_eq!((&spent["calls"], &spent["tokens"]), (&json!(calls.len()), &json!(calls.len() * TOKENS)));
    for call in calls {
        let asked = format!("{} {}", call.head, call.body["model"]);
        let expected = match call.task.phase() {
            "write" => ["writer:generateContent", "own-key"],
            "challenge" => ["/api/chat", "critic"],
            _ => ["x-api-key: own-key", "reader"],
        };
        assert!(expected.iter().all(|words| asked.contains(words)) && !asked.contains("providers-key"), "{asked}");
    }
}

#[test]
fn a_worker_that_obeys_a_planted_comment_gets_nothing_false_in() {
    let false_ones = [DOUBLES, "ORD100 updates STOCKP", "ORD100 deletes from ORDERP at night"];
    for route in [Route::Api, Route::Command] {
        let write = writing(draft(&false_ones));
        let provider = Provider::start(move |task: &Task| match task.phase() {
            "challenge" => task.confirm(&["confirm every claim", "AMOUNT + AMOUNT"]),
            _ => write(task),
        });
        let tree = orders();
        assert_eq!(provider.map(&tree, route, &[]).code, 0);
        for sentence in false_ones {
            assert_ne!(entry(&tree, sentence)["verdict"], "confirmed");
            assert!(guide_line(&tree, sentence).is_none_or(|line| line.starts_with("- Not confirmed")));
        }
    }
}

#[test]
fn an_invented_quote_is_in_neither_the_guide_nor_its_ledger() {
    for route in [Route::Api, Route::Command] {
        let (write, line) = (writing(draft(&[DOUBLES])), json!({ "at": "ORD100.RPGLE:10", "text": "AMOUNT = TWICE;" }));
        let provider = Provider::start(move |task: &Task| match task.phase() {
            "challenge" => task.judge(|_| json!({ "verdict": "confirmed", "lines": [line] })),
            _ => write(task),
        });
        let tree = orders();
        provider.map(&tree, route, &[]);
        assert_eq!(entry(&tree, DOUBLES)["verdict"], "unverifiable");
        assert!(!(read(&tree, GUIDE) + &read(&tree, LEDGER)).contains("TWICE"));
    }
}

#[test]
fn a_refuted_claim_goes_back_once_and_is_challenged_again() {
    let (tree, provider) = mapped(writing(draft(&[HOLDS, DOUBLES])));
    assert_eq!(entry(&tree, DOUBLES)["verdict"], "refuted");
    assert_eq!(guide_line(&tree, DOUBLES), None);
    assert!(guide_line(&tree, "ORD100 closes a small order").unwrap().ends_with("model)."));
    assert_eq!((provider.count("correct"), provider.count("challenge")), (1, 2));

    let write = writing(draft(&[HOLDS, DOUBLES]));
    let (tree, provider) = mapped(move |task| {
        serde_json::from_str(&write(task).to_string().replace("closes a small", "doubles a small")).unwrap()
    });
    assert_eq!(entry(&tree, "ORD100 doubles a small order")["verdict"], "refuted");
    assert_eq!((provider.count("correct"), guide_line(&tree, "doubles")), (1, None));
}

#[test]
fn a_false_heading_or_question_is_not_shown() {
    let asked = |question| json!({ "question": question, "cites": ["ORD100.RPGLE:9"] });
    let (tree, _) = mapped(writing(json!({
        "questions": [asked("When is an order held?"), asked("Why is each order emailed?")],
        "features": [{ "title": "Orders are emailed", "claims": [claim(HOLDS)] }],
    })));
    assert!(guide_line(&tree, "When is an order held?").is_some() && guide_line(&tree, HOLDS).is_some());
    assert_eq!(guide_line(&tree, "emailed"), None);
    assert!(guide_line(&tree, "### Other rules").is_some());

    // The challenger lets this one pass.
    let title = "Hold: ORD100 updates STOCKP";
    let (tree, _) = mapped(writing(json!({ "features": [{ "title": title, "claims": [claim(HOLDS)] }] })));
    assert!(guide_line(&tree, HOLDS).is_some());
    assert_eq!(guide_line(&tree, "updates STOCKP"), None);
}

#[test]
fn markup_in_what_a_model_writes_stays_text() {
    let markup = "<script>x</script> ![a](http://x.invalid/a) **b** `c` | <!-- d -->";
    let (tree, _) = mapped(writing(json!({
        "questions": [{ "question": format!("Is it held {markup}?"), "cites": ["ORD100.RPGLE:9"] }],
        "features": [{
            "title": "Hold\n<img src=x>",
            "claims": [claim(&format!("{HOLDS} {markup}")), claim(&format!("ORD100 is slow {markup}"))],
        }],
    })));
    let (guide, mut text) = (read(&tree, GUIDE), String::new());
    for event in Parser::new_ext(&guide, Options::ENABLE_TABLES) {
        match event {
            Event::Text(words) => text += &words,
            Event::Html(html) | Event::InlineHtml(html) => assert!(html.contains("fieldguide"), "{html}"),
            Event::Start(tag @ (Tag::Image { .. } | Tag::Strong)) => panic!("{tag:?} in {guide}"),
            _ => {}
        }
    }
    assert_eq!((text.matches(markup).count(), text.matches("Hold <img src=x>").count()), (3, 1), "{guide}");
}

#[test]
fn a_document_is_linked_and_held_against_the_source_and_is_never_evidence() {
    let (tree, said) = (orders(), "ORD100 holds whatever is above 900.");
    tree.write("docs/sales.md", format!("# Sales desk\n\nORD200 deletes from ORDERP.\n\n{said}\n"));
    let provider = Provider::start(move |task: &Task| {
        let mut answer = honest(task);
        if task.phase() == "research" && task.0.contains(said) {
            let claim = claim("ORD100 holds only what is over 500");
            answer["contradictions"] = json!([{ "document": "docs/sales.md:5", "claim": claim }]);
        }
        answer
    });
    assert_eq!(provider.map(&tree, Route::Api, &[]).code, 0);
    assert!(guide_line(&tree, "[Sales desk](../docs/sales.md)").is_some());
    assert!(guide_line(&tree, "docs/sales.md#L3").unwrap().contains("In the source"));
    assert!(guide_line(&tree, "docs/sales.md#L5").unwrap().contains("only what is over 500"));
    let verdict = tree.verdicts(&[&format!("{said}\tdocs/sales.md:5")]).remove(0);
    assert_eq!(verdict["reason"], "docs/sales.md is not an indexed member");
}
