// The grammars of checktestdata and of its regular expressions, for Peggy.

// As in checktestdata itself, && and || bind alike, and ! takes all of the test that follows it.
const FORMAT = String.raw`
{
  const at = (node, { start, end } = range()) => ({ ...node, start, end: start + input.slice(start, end).replace(/(\s|#[^\n"]*)+$/, '').length });
  const chain = (kind, head, tail) =>
    tail.reduce((left, [operator, right]) => options.folded({ kind, operator, left, right, start: left.start, end: right.end }), head);
  const fixed = (value) => at({ kind: 'text', text: at({ kind: 'constant', value }) });
}
Format = _ @Command*
Arguments = O @Sum|1.., S| C
Command = Simple / head:Head body:Command* End { return { ...head, body }; }
  / head:If body:Command* otherwise:("ELSE" K @Command*)? End { return { ...head, body, otherwise: otherwise ?? [] }; }
End "END" = "END" K
If = "IF" O test:Test C { return at({ kind: 'if', test }); }
Head
  = "REP" counter:Counter control:Sum separator:(S @Simple)? C { return at({ kind: 'repeat', counter, control, separator: separator ?? undefined }); }
  / "WHILE" counter:Counter control:Test separator:(S @Simple)? C { return at({ kind: 'while', counter, control, separator: separator ?? undefined }); }
Counter = "I" O @Variable S / O { return undefined; }
Simple
  = "SPACE" K { return fixed(' '); }
  / "NEWLINE" K { return fixed('\n'); }
  / "EOF" K { return at({ kind: 'end' }); }
  / "STRING" O text:Sum C { return at({ kind: 'text', text }); }
  / "INT" O least:Sum S most:Sum target:Target C { return at({ kind: 'integer', least, most, target }); }
  / "FLOATP" O least:Sum S most:Sum S from:Sum S to:Sum target:Target notation:Notation C
    { return at({ kind: 'real', least, most, decimals: [from, to], target, notation }); }
  / "FLOAT" O least:Sum S most:Sum target:Target notation:Notation C { return at({ kind: 'real', least, most, target, notation }); }
  / "REGEX" O pattern:Sum target:Target C { return at({ kind: 'word', pattern, target }); }
  / "ASSERT" O test:Test C { return at({ kind: 'assert', test }); }
  / "SET" O assignments:(@Variable "=" _ @Sum)|1.., S| C { return at({ kind: 'set', assignments }); }
  / "UNSET" O names:Name|1.., S| C { return at({ kind: 'unset', names }); }
Target = target:(S @Variable)? { return target ?? undefined; }
Notation = notation:(S @("FIXED" / "SCIENTIFIC") K)? { return notation ?? undefined; }

Test = head:Atom tail:(@("&&" / "||") _ @Atom)* { return chain('logic', head, tail); }
Atom
  = "!" _ operand:Test { return at({ kind: 'not', operand }); }
  / "ISEOF" K { return at({ kind: 'eof' }); }
  / "MATCH" O operand:Sum C { return at({ kind: 'match', operand }); }
  / "UNIQUE" O names:Name|1.., S| C { return at({ kind: 'unique', names }); }
  / "INARRAY" O operand:Sum S name:Name C { return at({ kind: 'among', operand, names: [name] }); }
  / left:Sum operator:Comparison _ right:Sum { return at({ kind: 'compare', operator, left, right }); }
  / O test:Test C { return at(test); }
Comparison "a comparison such as <=" = "<=" / ">=" / "==" / "!=" / "<" / ">"
Sum = head:Product tail:(@Plus _ @Product)* { return chain('arithmetic', head, tail); }
Product = head:Power tail:(@Times _ @Power)* { return chain('arithmetic', head, tail); }
Power = head:Factor tail:(@Raise _ @Factor)* { return chain('arithmetic', head, tail); }
Plus "an operator" = [+-]
Times "an operator" = [*/%]
Raise "an operator" = "^"
Factor
  = digits:Number _ { return at({ kind: 'constant', value: options.numberOf(digits, range()) }); }
  / Minus _ operand:Power { return options.folded(at({ kind: 'arithmetic', operator: '-', left: at({ kind: 'constant', value: 0 }), right: operand })); }
  / text:Text _ { return at({ kind: 'constant', value: options.textOf(text, range()) }); }
  / "STRLEN" O operand:Sum C { return at({ kind: 'length', operand }); }
  / Variable
  / O inner:Sum C { return at(inner); }
Minus "a number" = "-"
Number "a number" = $([0-9]+ ("." [0-9]*)? ([eE] [+-]? [0-9]+)?)
Text "a text in quotes" = '"' @$([^"\\] / "\\" .)* '"'
Variable = name:Name indices:("[" _ @Sum|1.., S| "]" _)? { return at({ kind: 'variable', name, indices: indices ?? [] }); }
Name "a variable in small letters and digits" = @$([a-z] [a-z0-9]*) _
O = _ "(" _
C = ")" _
S = "," _
K "the end of the word" = ![A-Z] _
_ "a space" = ([ \t\r\n] / "#" [^\n]*)*
`;

const PATTERN = String.raw`
{
  const escaped = (character) => '\\u' + character.charCodeAt(0).toString(16).padStart(4, '0');
  const joined = (kind, parts) => (parts.length === 1 ? parts[0] : { kind, parts });
}
Choice = parts:Sequence|1.., "|"| { return joined('choice', parts); }
Sequence = parts:Repeat* { return joined('sequence', parts); }
Repeat = atom:Atom counts:Count* { return counts.reduce((part, [least, most]) => ({ kind: 'repeat', part, least, most }), atom); }
Count = "*" { return [0, Infinity]; } / "+" { return [1, Infinity]; } / "?" { return [0, 1]; }
  / "{" least:Number most:("," most:Number? { return most ?? Infinity; })? "}" &{ return least <= (most ?? least); } { return [least, most ?? least]; }
Number = [0-9]+ { return Number(text()); }
Atom = "(" @Choice ")" / end:[$^] { return { kind: 'anchor', isEnd: end === '$' }; } / source:Class { return { kind: 'class', source }; }
Class = "." { return '[^]'; }
  / "[" not:$"^"? first:("]" { return '\\]'; })? items:Item* "]" { return '[' + not + (first ?? '') + items.join('') + ']'; }
  / character:("\\" @. / [^|()*+?{[\\]) { return escaped(character); }
Item = "[:" name:$[a-z]+ ":]" &{ return Object.hasOwn(options.classes, name); } { return options.classes[name]; }
  / from:[^\]] "-" to:[^\]] { return escaped(from) + '-' + escaped(to); }
  / !"[:" character:[^\]] { return escaped(character); }
`;

export const GRAMMARS = {
  format: { text: FORMAT, options: { cache: true, allowedStartRules: ['Format', 'Arguments'] } },
  pattern: { text: PATTERN, options: {} },
};
