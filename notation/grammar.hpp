// The grammar of dice notation, over plain letters. No rule backtracks once an action has run.
#pragma once

#include <tao/pegtl.hpp>

namespace alea::notation::grammar {

using namespace tao::pegtl;

// Each of these matches nothing, and its action refuses the text there.
struct Missing : success {};
struct NoValue : Missing {
  static constexpr const char* kWhy = "expected a number, dice such as 2d6, or ( here";
};
struct NoFaces : Missing {
  static constexpr const char* kWhy = "after d, give the faces, as in d6, d%, dF or d{1,1,2}";
};
struct NoFace : Missing {
  static constexpr const char* kWhy = "list whole numbers between the braces, as in d{1,1,2}";
};
struct NoCondition : Missing {
  static constexpr const char* kWhy = "say which faces, as in r1, ro<=2, cs>=8 or df1";
};
struct NoClosing : Missing {
  static constexpr const char* kWhy = "expected an operator or ) here";
};
struct NoComma : Missing {
  static constexpr const char* kWhy = "min and max take two values or more, as in max(d6, d8)";
};
struct NoEnd : success {};

template <class Rule, class Otherwise>
using Need = sor<Rule, Otherwise>;

struct Digits : plus<digit> {};
struct Signed : seq<opt<one<'-'>>, Digits> {};
struct Relation : sor<string<'>', '='>, string<'<', '='>, string<'=', '='>, one<'>', '<', '='>> {};

struct Condition : sor<seq<Relation, Signed>, Digits> {};
// In d6! > 2d8 the sign compares two totals.
struct OwnCondition : seq<Condition, not_at<one<'d'>, sor<digit, one<'%', '{'>>>> {};

struct Exploding : seq<OwnCondition> {};
struct Explode : seq<one<'!'>, opt<one<'!'>>> {};
struct Reroll : seq<one<'r'>, opt<one<'o'>>, Need<Condition, NoCondition>> {};
struct Select
    : seq<sor<seq<one<'k'>, opt<one<'h', 'l'>>>, seq<one<'d'>, one<'h', 'l'>>>, opt<Digits>> {};
struct Successes : seq<string<'c', 's'>, Need<Condition, NoCondition>> {};
struct Failures : seq<string<'d', 'f'>, Need<Condition, NoCondition>> {};
struct Modifier : sor<seq<Explode, opt<Exploding>>, Reroll, Select, Successes, Failures> {};

struct ListedFace : seq<Signed> {};
struct Sides : sor<Digits, one<'%', 'f'>> {};
struct Faces
    : sor<Sides, seq<one<'{'>, list<Need<ListedFace, NoFace>, one<','>>, Need<one<'}'>, NoFace>>> {
};
struct D : one<'d'> {};
struct Dice : seq<D, Need<Faces, NoFaces>, star<Modifier>> {};

struct Expression;
struct Operand : Need<Expression, NoValue> {};
struct Opening : one<'('> {};
struct Closing : one<')'> {};
struct Number : seq<Digits> {};
struct OneDie : at<one<'d'>> {};
struct Group : seq<Opening, Operand, Need<Closing, NoClosing>> {};
struct Least : seq<one<','>, Operand> {};
struct Greatest : seq<one<','>, Operand> {};
template <class Name, class Further>
struct Call : seq<Name, Opening, Operand, Need<plus<Further>, NoComma>, Need<Closing, NoClosing>> {
};
struct Term : sor<Call<string<'m', 'i', 'n'>, Least>, Call<string<'m', 'a', 'x'>, Greatest>,
                  seq<sor<Number, Group, OneDie>, opt<Dice>>> {};

struct Negation;
struct Factor : sor<Negation, seq<opt<one<'+'>>, Term>> {};
struct Negation : seq<one<'-'>, Need<Factor, NoValue>> {};
struct TimesOrOver : seq<one<'*', '/'>, Need<Factor, NoValue>> {};
struct Product : seq<Factor, star<TimesOrOver>> {};
struct PlusOrMinus : seq<one<'+', '-'>, Need<Product, NoValue>> {};
struct Sum : seq<Product, star<PlusOrMinus>> {};
struct Comparison : seq<Relation, Need<Sum, NoValue>> {};
struct Expression : seq<Sum, opt<Comparison>> {};
struct Whole : seq<Operand, Need<eof, NoEnd>> {};

}  // namespace alea::notation::grammar
