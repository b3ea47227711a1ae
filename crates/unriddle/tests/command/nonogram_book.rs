//! Books of nonograms, read by Poppler's tools. The printer's figures are those that the manual cites.

use std::process::Command;

use serde_json::json;

use crate::harness::{Desk, assert_has};

const TWINS: &str = "[[1],[1]] [[1],[1]]";
const FLAG: &str =
    "title \"Flag\"\nwidth 3\nheight 2\ncolor r #cc0000\nrows\n1,2r\n1\ncolumns\n2\n1r\n1r\n";

/// A black square, with this title.
fn square(title: &str, side: usize) -> String {
    json!({"title": title, "rows": vec![[side]; side], "columns": vec![[side]; side]}).to_string()
}

/// A folder in which the alphabet, the sizes and the difficulties give three orders.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write(
        "book/a.json",
        r#"{"title": "Smile", "rows": [[1,1],[],[2]], "columns": [[1],[1],[1],[1]]}"#,
    );
    desk.write("book/b.json", square("Night", 24)).write("book/c.json", square("Dot", 2));
    desk
}

/// Renders `b.pdf`, and gives what was said on standard error.
fn render(desk: &Desk, options: &str) -> String {
    let ran = desk.run(&format!("nonogram render {options} --output b.pdf"));
    assert_eq!(ran.code, 0, "{ran:?}");
    ran.err
}

/// What a Poppler command prints. It must find nothing wrong with the file.
fn poppler(desk: &Desk, line: &str) -> String {
    let words: Vec<&str> = line.split(' ').collect();
    let output = Command::new(words[0]).args(&words[1..]).current_dir(desk.path(".")).output();
    let output = output.expect("these tests need poppler-utils");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{line}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn pages(desk: &Desk) -> Vec<String> {
    poppler(desk, "pdftotext -raw b.pdf -").split_terminator('\u{c}').map(str::to_owned).collect()
}

/// The three titles, in the order of the answers.
fn order(desk: &Desk) -> [&'static str; 3] {
    let (text, mut titles) = (pages(desk).concat(), ["Smile", "Night", "Dot"]);
    titles.sort_by_key(|title| text.find(title).unwrap());
    titles
}

/// The left, top, right and bottom margins of a page of 6 x 9 inches, and where the ink of its last lines
/// lies, all in points.
fn inked(desk: &Desk, page: usize) -> ([usize; 4], [usize; 2]) {
    poppler(desk, &format!("pdftoppm -r 72 -gray -f {page} -l {page} -singlefile b.pdf page"));
    let file = std::fs::read(desk.path("page.pgm")).unwrap();
    let pixels = &file[file.len() - 432 * 648..];
    let ink: Vec<_> =
        (0..pixels.len()).filter(|&it| pixels[it] < 255).map(|it| (it % 432, it / 432)).collect();
    let (top, bottom) = (ink[0].1, ink[ink.len() - 1].1);
    let span = |from: usize| {
        let across = ink.iter().filter(|it| it.1 >= from).map(|it| it.0);
        [across.clone().min().unwrap(), across.max().unwrap()]
    };
    ([span(0)[0], top, 431 - span(0)[1], 647 - bottom], span(bottom - 6))
}

#[test]
fn a_folder_is_sorted_into_sections_and_its_titles_stand_only_at_the_answers() {
    let desk = desk();
    render(&desk, "book");
    let [easy, expert, answers] = &pages(&desk)[..] else { panic!("{:?}", pages(&desk)) };
    assert!(easy.starts_with("Easy") && easy.contains("2 × 2 · Easy") && easy.contains("24 × 24"));
    assert!(expert.starts_with("Expert") && expert.contains("Answer on page 3"), "{expert}");
    assert!(answers.contains("1. Dot") && !easy.contains("Dot") && !expert.contains("Smile"));
    assert_eq!(order(&desk), ["Dot", "Night", "Smile"]);
    let outline = poppler(&desk, "pdftohtml -xml -stdout -i b.pdf");
    for item in [r#"page="1">Easy<"#, r#"page="2">Puzzle 3<"#, r#"page="3">Answers<"#] {
        assert!(outline.contains(item), "{outline}");
    }
    render(&desk, "book --sort size");
    assert_eq!(order(&desk), ["Dot", "Smile", "Night"]);
    render(&desk, "book/b.json book/a.json book/c.json");
    assert_eq!(order(&desk), ["Night", "Smile", "Dot"]);
    render(&desk, "book --show-titles --no-answers --no-bookmarks --per-page 1");
    assert!(pages(&desk).len() == 3 && pages(&desk)[0].contains("Dot"));
    assert!(!poppler(&desk, "pdftohtml -xml -stdout -i b.pdf").contains("<outline"));
}

#[test]
fn each_puzzle_names_the_page_that_has_its_answer() {
    let desk = Desk::new();
    let all: Vec<String> = (1..=30).map(|it| square(&format!("T{it}T"), 3 + it % 9)).collect();
    render(
        desk.write("all.json", all.join("\n")),
        "all.json --paper a5 --show-titles --title Squares",
    );
    let (pages, mut named) = (pages(&desk), std::collections::BTreeSet::new());
    for number in 1..=30 {
        let title = format!("T{number}T");
        let after = pages.iter().find_map(|page| page.split_once(&title)).unwrap().1;
        let page = after.split_once("Answer on page ").unwrap().1.split_whitespace().next();
        let page: usize = page.unwrap().parse().unwrap();
        assert!(pages[page - 1].contains(&format!("{number}. {title}")), "{number} {page}");
        named.insert(page);
    }
    assert!(named.len() > 1 && pages.len() < 20, "{named:?}");
}

#[test]
fn a_book_has_its_trim_size_front_matter_and_mirrored_margins() {
    let desk = desk();
    desk.write(
        "book/wide.json",
        json!({"rows": vec![[44]; 6], "columns": vec![[6]; 44]}).to_string(),
    );
    render(
        &desk,
        "book --paper 6x9in --margin 0.25in --gutter 25.4mm --title 'Łódź (1)' --author Ann",
    );
    let (facts, pages) = (poppler(&desk, "pdfinfo -l 99 b.pdf"), pages(&desk));
    assert_eq!(facts.matches("432 x 648 pts").count(), pages.len(), "{facts}");
    assert!(facts.contains(" Łódź (1)\n") && facts.contains(" Ann\n"), "{facts}");
    assert!(pages[0].starts_with("Łódź (1)") && pages[0].contains("Ann"));
    assert!(pages[1].starts_with("How to solve") && pages[1].contains("a run of 7 fits"));
    for page in 2..=pages.len() {
        let ([left, top, right, bottom], foot) = inked(&desk, page);
        let (inside, outside) = if page % 2 == 1 { (left, right) } else { (right, left) };
        assert!(inside >= 72 && (18..22).contains(&outside), "{page}: {inside} {outside}");
        assert!(top >= 18 && bottom >= 18, "{page}: {top} {bottom}");
        assert!(if page % 2 == 1 { foot[0] > 216 } else { foot[1] < 216 }, "{page}: {foot:?}");
    }
    render(&desk, "book --paper '148 x 210 mm'");
    assert!(poppler(&desk, "pdfinfo b.pdf").contains("419.528 x 595.276 pts"));
}

#[test]
fn the_gutter_grows_with_the_book_and_a_narrow_one_is_warned_of() {
    let desk = Desk::new();
    desk.write("many.pl", "[[1]] [[1]]\n".repeat(151));
    let line = "many.pl --paper 6x9in --per-page 1 --no-answers";
    assert!(render(&desk, line).contains("many.pl #2 repeats many.pl"));
    assert!((54..57).contains(&inked(&desk, 1).0[0]));
    assert!(
        render(&desk, &format!("{line} --gutter 0.375in")).contains("gutter of at least 0.5 in")
    );
}

#[test]
fn black_and_white_is_one_plate_with_no_thin_line_and_no_small_type() {
    let desk = desk();
    render(&desk, "book --paper 5x8in --title Squares");
    let script = poppler(&desk, "pdftops -level2 b.pdf -");
    let drawn = script.split_once("%%EndSetup").unwrap().1;
    assert!(drawn.contains("/DeviceGray") && !drawn.contains("/DeviceRGB"));
    let least = |operator: &str| {
        let operands = drawn.lines().filter_map(|line| line.strip_suffix(operator));
        operands.map(|it| it.rsplit(' ').next().unwrap().parse().unwrap()).fold(f64::MAX, f64::min)
    };
    assert_eq!((least(" w"), least(" Tf")), (0.75, 7.0));
    // Nothing is scaled after it is drawn, so those are the sizes on paper.
    let mut matrices = drawn.lines().filter(|line| line.ends_with("] cm"));
    assert!(matrices.all(|it| it.starts_with("[1 0 0 1 ") || it.starts_with("[1 0 0 -1 ")));
    let fonts = poppler(&desk, "pdffonts b.pdf");
    assert!(fonts.lines().count() == 3 && fonts.contains("yes yes yes"), "{fonts}");
    assert!(render(&desk, "book --paper 3.5x5in --gutter 0.5in").contains("under the 7 points"));
}

#[test]
fn a_colour_puzzle_has_letters_and_a_key() {
    let desk = Desk::new();
    render(desk.write("flag.non", FLAG), "flag.non");
    let [puzzle, answer] = &pages(&desk)[..] else { panic!() };
    for words in ["2r", "1k", "r red", "k black", "Answer on page 2"] {
        assert!(puzzle.contains(words) && !puzzle.contains("Flag"), "{puzzle}");
    }
    assert!(answer.contains("Answer: Flag") && answer.split_whitespace().any(|it| it == "r"));
    assert!(poppler(&desk, "pdftops -level2 b.pdf -").contains("[0.8 0 0] sc"));
}

#[test]
fn a_users_font_has_what_the_built_in_one_lacks() {
    let desk = Desk::new();
    // Of the two, only the monospaced font has the first sign, and only the built-in one the second.
    desk.write("p.json", square("⌶ ⠿", 1)).write("mono.ttf", dejavu::sans_mono::regular());
    assert!(render(&desk, "p.json").contains("the font lacks `⌶`,"));
    assert!(!render(&desk, "p.json --font mono.ttf").contains("lacks"));
    let fonts = poppler(&desk, "pdffonts b.pdf");
    assert!(
        fonts.contains("+DejaVuSansMono ") && fonts.matches("yes yes yes").count() == 2,
        "{fonts}"
    );
    assert!(pages(&desk)[1].contains("⌶ ⠿"));
}

#[test]
fn text_that_would_print_backwards_stops_a_pdf_and_not_an_svg() {
    let desk = desk();
    desk.write("book/d.json", square("سلام", 2)).write("b.pdf", "old");
    for inputs in ["book", "book/d.json", "book/a.json --title שלום", "book/a.json --author नमस्ते"]
    {
        let ran = desk.run(&format!("nonogram render {inputs} --output b.pdf"));
        assert!(ran.code == 2 && ran.err.contains("from right to left or joins"), "{ran:?}");
        assert_eq!(std::fs::read(desk.path("b.pdf")).unwrap(), b"old", "{inputs}");
    }
    assert!(desk.run("nonogram render book/d.json").out.contains("سلام"));
}

#[test]
fn a_flawed_puzzle_stops_any_pdf_and_is_listed() {
    let desk = desk();
    desk.write("book/twins.pl", TWINS).write("book/typo.pl", "[[2]] [[1]]").write("b.pdf", "old");
    for line in
        ["book", "book --no-answers", "book/twins.pl book/typo.pl --allow-flawed --solution"]
    {
        let (ran, is_allowed) =
            (desk.run(&format!("nonogram render {line} --output b.pdf")), line.contains("allow"));
        assert!(
            ran.err.contains("twins.pl has more than one")
                && ran.err.contains("typo.pl has no solution"),
            "{ran:?}"
        );
        let is_kept = std::fs::read(desk.path("b.pdf")).unwrap() == b"old";
        assert_eq!((ran.code, is_kept), (1, !is_allowed));
    }
    for (line, code) in [
        ("book/twins.pl --output new.pdf", 1),
        ("book/twins.pl --output new/ --output-format pdf", 1),
        ("book/twins.pl --output-format pdf", 1),
        ("book/twins.pl --output-format pdf --json", 1),
        ("book/a.json --output new.pdf --node-limit 0", 3),
    ] {
        let ran = desk.run(&format!("nonogram render {line}"));
        assert!(
            ran.code == code && !ran.out.contains("%PDF") && !ran.out.contains("files"),
            "{ran:?}"
        );
    }
    assert_eq!(desk.names("."), ["b.pdf", "book"]);
}

#[test]
fn a_request_with_several_puzzles_gets_one_book() {
    let request = |last: &str| {
        let input = format!("[[1]] [[1]]\n{last}");
        json!({"family": "nonogram", "verb": "render", "input": input, "id": 7, "options": {"output_format": "pdf"}})
    };
    let requests = ["[[2]] [[1],[1]]", TWINS, "[[x]] [[1]]"].map(|it| request(it).to_string());
    let answers = Desk::new().pipe(requests.join("\n"), "batch").objects();
    assert_has(&answers[0], &json!({"id": 7, "status": "done", "puzzles": 2, "pages": 2}));
    assert!(answers[0]["files"]["answer.pdf"].as_str().unwrap().starts_with("JVBERi"));
    assert_has(&answers[1], &json!({"id": 7, "index": 2, "status": "invalid"}));
    assert!(answers[1]["error"].as_str().unwrap().contains("#2 has more than one solution"));
    assert_eq!(answers[2]["status"], "invalid");
}

#[test]
fn a_bad_size_or_font_is_refused_before_any_work() {
    for (options, expected) in [
        ("--paper 6x9", "with its unit"),
        ("--paper 6x9mm", "from 3 to 200 inches"),
        ("--margin 12", "with its unit"),
        ("--gutter=-1in", "with its unit"),
        ("--paper 6x9in --margin 2.5in", "the margins leave"),
        ("--per-page 0", "from 1 to 24"),
        ("--font book/a.json", "found no font"),
    ] {
        let ran = desk().run(&format!("nonogram render book --output b.pdf {options}"));
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(expected), "{ran:?}");
    }
}
