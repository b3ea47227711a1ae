//! Four list exercises from a first course. They need no search, and show the plain Rust that the
//! other examples are written in.
//!
//! `cargo run --example lists`

/// The longest run in which each number is one less than the last; the first of equals. One pass.
fn longest_fall(numbers: &[i64]) -> &[i64] {
    let runs = numbers.chunk_by(|before, after| before.checked_sub(1) == Some(*after));
    runs.fold(&[], |longest, run| if run.len() > longest.len() { run } else { longest })
}

/// A number, or a list of these.
#[derive(Debug, PartialEq)]
enum Nested {
    Number(i64),
    List(Vec<Nested>),
}

/// Makes a function on numbers into one on nested lists of any depth.
fn lift(function: impl Fn(i64) -> i64) -> impl Fn(&Nested) -> Nested {
    fn apply(function: &impl Fn(i64) -> i64, nested: &Nested) -> Nested {
        match nested {
            Nested::Number(number) => Nested::Number(function(*number)),
            Nested::List(items) => {
                Nested::List(items.iter().map(|item| apply(function, item)).collect())
            }
        }
    }
    move |nested| apply(&function, nested)
}

/// The list, and then its reflection in its last item.
fn mirror<T: Clone>(items: &[T]) -> Vec<T> {
    items.iter().chain(items.iter().rev().skip(1)).cloned().collect()
}

/// The number that `digits` spell, highest first; `None` if one is no digit of `base`, or on overflow.
fn from_digits(digits: &[u64], base: u64) -> Option<u64> {
    digits.iter().try_fold(0_u64, |number, &digit| {
        number.checked_mul(base)?.checked_add(digit).filter(|_| digit < base)
    })
}

/// `(a (b c) (d) e)`.
fn sample([a, b, c, d, e]: [i64; 5]) -> Nested {
    use Nested::{List, Number};
    List(vec![Number(a), List(vec![Number(b), Number(c)]), List(vec![Number(d)]), Number(e)])
}

fn main() {
    println!("{:?}", longest_fall(&[1, 3, 2, 1, 3, 4, 5, 4, 3, 2]));
    println!("{:?}", lift(|number| 2 * number)(&sample([2, 3, 4, 5, 6])));
    println!("{:?}", mirror(&['a', 'b', 'c']));
    println!("{:?}", from_digits(&[1, 0, 2], 8));
}

#[test]
fn the_longest_fall_is_the_first_of_equals() {
    assert_eq!(longest_fall(&[3, 2, 1]), [3, 2, 1]);
    assert_eq!(longest_fall(&[1, 3, 2, 1, 3, 4, 5, 4, 3, 2]), [5, 4, 3, 2]);
    assert_eq!(longest_fall(&[1, 2, 5]), [1]);
    assert!(longest_fall(&[]).is_empty());
}

#[test]
fn a_lifted_function_keeps_the_shape() {
    let double = lift(|number| 2 * number);
    assert_eq!(double(&Nested::Number(4)), Nested::Number(8));
    assert_eq!(double(&sample([2, 3, 4, 5, 6])), sample([4, 6, 8, 10, 12]));
}

#[test]
fn a_mirror_has_one_middle() {
    assert_eq!(mirror(&['a', 'b', 'c']), ['a', 'b', 'c', 'b', 'a']);
    assert!(mirror::<char>(&[]).is_empty());
}

#[test]
fn digits_make_a_number_in_any_base() {
    assert_eq!([10, 8, 2].map(|base| from_digits(&[1, 0, 2], base)), [Some(102), Some(66), None]);
}
