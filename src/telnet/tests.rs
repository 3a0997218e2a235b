use super::Input::{AreYouThere, Eof, Interrupt, NotUtf8, TooLong};
use super::*;
use crate::base::{limits, text};
use crate::testing;
use proptest::prelude::*;

fn line(text: &str) -> Input {
    Input::Line(text.to_owned())
}

fn decode<'a>(reads: impl IntoIterator<Item = &'a [u8]>) -> Decoded {
    let mut decoder = Decoder::default();
    let mut all = Decoded::default();
    for read in reads {
        let decoded = decoder.decode(read);
        assert!(decoder.line.stored_bytes() <= limits::LINE_BYTES);
        all.replies.extend(decoded.replies);
        all.inputs.extend(decoded.inputs);
    }
    all
}

/// Checks the bytes whole, one at a time, and cut in two at every place.
fn check(sent: &[u8], replies: &[u8], inputs: &[Input]) {
    let expected = Decoded { replies: replies.to_vec(), inputs: inputs.to_vec() };
    assert_eq!(decode(sent.chunks(1)), expected);
    for cut in 0..=sent.len() {
        assert_eq!(decode([&sent[..cut], &sent[cut..]]), expected, "cut at {cut}");
    }
}

macro_rules! cases {
    ($($name:ident: $sent:expr => $replies:expr, $inputs:expr;)*) => {
        $(#[test] fn $name() { check($sent, $replies, &$inputs) })*
    };
}

// name: what the client sends => the negotiation it is owed, [what the game receives]
cases! {
    crlf: b"cot\r\n" => b"", [line("cot")];
    lf: b"cot\n" => b"", [line("cot")];
    cr_nul: b"cot\r\0" => b"", [line("cot")];
    bare_cr: b"cot\r" => b"", [line("cot")];
    several_lines: b"cab\r\ncat\ncot\r\0" => b"", [line("cab"), line("cat"), line("cot")];
    piped_file: b"cot\r\0\r\n" => b"", [line("cot"), line("")];
    do_is_refused: b"\xff\xfd\x01" => b"\xff\xfc\x01", [];
    will_is_refused: b"\xff\xfb\x18cot\r\n" => b"\xff\xfe\x18", [line("cot")];
    dont_and_wont_are_unanswered: b"\xff\xfe\x01\xff\xfc\x01cot\r\n" => b"", [line("cot")];
    repeated_request: b"\xff\xfd\x03\xff\xfd\x03cot\r\n" => b"\xff\xfc\x03\xff\xfc\x03", [line("cot")];
    inetutils_opening: b"\xff\xfd\x26\xff\xfb\x26\xff\xfd\x03\xff\xfb\x18\xff\xfb\x1f\xff\xfb\x20\xff\xfb\x21\xff\xfb\x22\xff\xfb\x27\xff\xfd\x05cot\r\n" => b"\xff\xfc\x26\xff\xfe\x26\xff\xfc\x03\xff\xfe\x18\xff\xfe\x1f\xff\xfe\x20\xff\xfe\x21\xff\xfe\x22\xff\xfe\x27\xff\xfc\x05", [line("cot")];
    plink_opening: b"\xff\xfb\x1f\xff\xfb\x20\xff\xfb\x18\xff\xfb\x27\xff\xfd\x01\xff\xfb\x03\xff\xfd\x03cot\n" => b"\xff\xfe\x1f\xff\xfe\x20\xff\xfe\x18\xff\xfe\x27\xff\xfc\x01\xff\xfe\x03\xff\xfc\x03", [line("cot")];
    ayt_alone: b"\xff\xf6" => b"", [AreYouThere];
    ayt_in_a_word: b"c\xff\xf6ot\r\n" => b"", [AreYouThere, line("cot")];
    other_commands: b"\xff\xf1c\xff\xf9o\xff\xf2t\xff\xf5\r\n" => b"", [line("cot")];
    interrupt_and_timing_mark: b"xy\xff\xf4\xff\xfd\x06cot\r\n" => b"\xff\xfc\x06", [Interrupt, line("cot")];
    suspend_and_timing_mark: b"\xff\xed\xff\xfd\x06cot\r\n" => b"\xff\xfc\x06", [line("cot")];
    commands_in_place_of_bytes: b"\xc3\xff\xf3\xc3\xff\xed\xd1\xff\xf4\xd1\xff\xf5\n" => b"", [line("ÜÚуя")];
    interrupt_after_a_wide_character: b"\xc3\xa9\xff\xf4" => b"", [Interrupt];
    subnegotiation: b"\xff\xfa\x1f\0\x50\0\x18\xff\xf0cot\r\n" => b"", [line("cot")];
    doubled_iac_in_subnegotiation: b"\xff\xfa\x1f\0\xff\xff\xf0A\xff\xf0cot\r\n" => b"", [line("cot")];
    erase_keys: b"cx\x08oy\x7ft\r\n" => b"", [line("cot")];
    erase_wide_character: b"co\xc3\xa9\x7ft\r\n" => b"", [line("cot")];
    erase_nothing: b"\x7f\x08cot\r\n" => b"", [line("cot")];
    erase_commands: b"zz\xff\xf8cx\xff\xf7ot\r\n" => b"", [line("cot")];
    ctrl_u: b"zz\x15cot\r\n" => b"", [line("cot")];
    arrow_key: b"\x1b[Acot\r\n" => b"", [line("cot")];
    nul_and_bel: b"c\0o\x07t\r\n" => b"", [line("cot")];
    forgotten_se: b"\xff\xfa\x1fjunk\xff\xfd\x01cot\n" => b"\xff\xfc\x01", [line("cot")];
    option_255: b"\xff\xfd\xffcot\n" => b"\xff\xfc\xff", [line("cot")];
    command_inside_crlf: b"cot\r\xff\xf1\n" => b"", [line("cot")];
    doubled_iac_is_data: b"c\xff\xfft\ncot\n" => b"", [NotUtf8, line("cot")];
    latin_1: b"caf\xe9\ncot\n" => b"", [NotUtf8, line("cot")];
    erase_a_stray_byte: b"cot\xa9\x7f\n" => b"", [line("cot")];
    ctrl_w: b"/say one two \x17three\n" => b"", [line("/say one three")];
    tab: b"/new\t4\n" => b"", [line("/new 4")];
    ctrl_c_byte: b"xy\x03cot\n" => b"", [Interrupt, line("cot")];
    ctrl_d_and_eof: b"\x04\xff\xec" => b"", [Eof, Eof];
    keys_with_parameters: b"c\x1b[1;5Co\x1b[3~t\x1b[2$\n" => b"", [line("cot")];
    function_keys: b"\x1bOPc\x1b[[Ao\x1bO2Qt\n" => b"", [line("cot")];
    alt_keys: b"c\x1bbo\x1b\x1b[Dt\x1b\x7f\n" => b"", [line("cot")];
    bracketed_paste: b"\x1b[200~cot\x1b[201~\n" => b"", [line("cot")];
    strings: b"c\x1b]0;title\x07o\x1bP1$r\x1b\\t\n" => b"", [line("cot")];
    character_set: b"\x1b(Bcot\n" => b"", [line("cot")];
    mouse_report: b"\x1b[M abcot\n" => b"", [line("cot")];
    one_character_csi: b"c\xc2\x9b31mot\n" => b"", [line("cot")];
    enter_ends_a_sequence: b"cab\x1b]0;\ncot\n" => b"", [line("cab"), line("cot")];
    direction_marks: "\u{feff}c\u{202e}ot\n".as_bytes() => b"", [line("cot")];
}

#[test]
fn a_line_over_the_limit_is_refused_once() {
    let longest = "a".repeat(limits::LINE_BYTES);
    check(format!("{longest}\r\n").as_bytes(), b"", &[line(&longest)]);
    check(format!("{longest}a\r\ncot\r\n").as_bytes(), b"", &[TooLong, line("cot")]);
    check(format!("{longest}aaa\x15cot\r\n").as_bytes(), b"", &[line("cot")]);
}

#[test]
fn output_has_crlf_and_doubled_iac() {
    let mut wire = Vec::new();
    encode(b"a\xffb\n\nYour guess? ", &mut wire);
    assert_eq!(wire, b"a\xff\xffb\r\n\r\nYour guess? ");
}

fn stream() -> impl Strategy<Value = Vec<u8>> {
    let meaningful = b"\xff\xff\xff\xfa\xf0\xfd\xfb\xf6\xf4\x1b[]\r\n\0\x7f\xc2\x9b".to_vec();
    let piece = prop_oneof![
        20 => prop::sample::select(meaningful).prop_map(|byte| vec![byte]),
        20 => any::<u8>().prop_map(|byte| vec![byte]),
        1 => Just(vec![b'a'; 700]),
    ];
    prop::collection::vec(piece, 0..200).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(testing::seeded(500))]

    #[test]
    fn any_split_gives_the_same_events(bytes in stream(), size in 1..40usize) {
        prop_assert_eq!(decode(bytes.chunks(size)), decode([&bytes[..]]));
    }

    #[test]
    fn any_bytes_give_clean_lines_in_bounded_memory(bytes in stream()) {
        for input in decode(bytes.chunks(1)).inputs {
            if let Input::Line(line) = input {
                prop_assert!(!line.contains(text::is_hidden));
            }
        }
    }
}
