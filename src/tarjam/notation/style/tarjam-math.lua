-- The node work of tarjam-math.sty. Written by tarjam (MIT licence).
-- \mathdirection reverses the layout of a formula but none of its glyphs. So before layout this
-- picks Arabic glyphs and binds each number or Latin name into one left-to-right atom, and after
-- layout it flips everything that is not a letter or a digit.
local M = {}

local function attribute(name) return luatexbase.attributes["armath@" .. name] end
local RTL, DIGITS, DOTLESS = attribute "rtl", attribute "digits", attribute "dotless"
local UNMIRRORED, DONE, PROSE = attribute "unmirrored", attribute "done", attribute "prose"
local function on(n, switch) return node.has_attribute(n, switch) == 1 end

local function family(name) return token.create("symtarjam" .. name).mode end
local LETTERS, BOLD, STRUCK = family "letters", family "bold", family "struck"
local NOAD, CHAR, LIST, BOX = node.id "noad", node.id "math_char", node.id "sub_mlist", node.id "sub_box"
local GLYPH, HLIST, VLIST, CHOICE = node.id "glyph", node.id "hlist", node.id "vlist", node.id "choice"
local GLUE, KERN, ACCENT, MATH = node.id "glue", node.id "kern", node.id "accent", node.id "math"
local ORDINARY, PUNCTUATION, VARIABLE_FAMILY = 0, 6, 7

---------------------------------------------------------------------------------- Arabic letters

local function within(c, first, last) return c >= first and c <= last end
local function is_arabic(c) return within(c, 0x600, 0x6FF) or within(c, 0x1EE00, 0x1EEFF) end
local function is_digit(c) return within(c, 48, 57) end
local function is_latin(c) return within(c, 65, 90) or within(c, 97, 122) end

for _, range in ipairs { { 0x600, 0x6FF }, { 0x1EE00, 0x1EEFF } } do
  for c = range[1], range[2] do tex.setmathcode("global", c, { VARIABLE_FAMILY, LETTERS, c }) end
end
for _, c in utf8.codes "،؛" do tex.setmathcode("global", c, { PUNCTUATION, LETTERS, c }) end

-- Each row of the block U+1EE00 has its letters in this order, with gaps.
local ORDER = { utf8.codepoint("أبجدهوزحطيكلمنسعفصقرشتثخذضظغٮںڡٯ", 1, -1) }
local ROWS = { initial = 1, tailed = 2, stretched = 3, looped = 4, struck = 5 }
local column = { [0x627] = 0 }
for index, c in ipairs(ORDER) do column[c] = index - 1 end

local function pairs_of(from, to)
  local map, targets = {}, { utf8.codepoint(to, 1, -1) }
  for index, c in ipairs { utf8.codepoint(from, 1, -1) } do map[c] = targets[index] end
  return map
end
local DOTLESS_LETTER = pairs_of("بتثجخذزشضظغفقنية", "ٮٮٮححدرسصطعڡٯںىه")
local DOTLESS_JOINED = pairs_of("نيق", "ٮٮڡ")

local function in_row(row, c)
  local code = column[c] and 0x1EE00 + 32 * row + column[c]
  return code and font.getfont(node.family_font(LETTERS)).characters[code] and code
end

local function without_dots(c)
  if c < 0x1EE00 then return DOTLESS_LETTER[c] or c end
  return in_row((c - 0x1EE00) // 32, DOTLESS_LETTER[ORDER[c % 32 + 1]]) or c
end

function M.print_form(form, letters)
  for _, c in utf8.codes(letters) do
    tex.sprint(-2, utf8.char(column[c] and 0x1EE00 + 32 * ROWS[form] + column[c] or c))
  end
end

function M.print_dotless(word)
  local letters = { utf8.codepoint(word, 1, -1) }
  for index, c in ipairs(letters) do
    local joined = (letters[index + 1] or 32) ~= 32 and DOTLESS_JOINED[c]
    tex.sprint(-2, utf8.char(joined or DOTLESS_LETTER[c] or c))
  end
end

------------------------------------------------------------------------------------------- Fonts

-- A font is known by its LaTeX encoding, not its name, so that any font package will do.
local fonts = setmetatable({}, { __index = function(known, id)
  local shape, encoding, family, series = tex.fontidentifier(id):match "((%w+)/([^/]+)/(%w+)/%w+)"
  known[id] = { shape = shape or "", encoding = encoding, family = family, series = series or "" }
  return known[id]
end })
local function font_of(char) return fonts[node.family_font(char.fam)] end

local function set_of(words)
  local set = {}
  for word in words:gmatch "%S+" do set[word] = true end
  return set
end
local TEXT_ENCODINGS = set_of "OT1 T1 LY1 TU"
local DOUBLE_STRUCK = set_of "msb dsrom bbm bbold txsyb pxsyb fplmbb"
local ALPHABETS = set_of "euf eus eur rsfs"
local BRACKETS = set_of "40 41 47 60 62 91 93"

local function is_symbol(face, c)
  if face.encoding == "OML" or face.family == "zeur" then
    return within(c, 40, 47) or within(c, 60, 64) or c == 126
  elseif face.encoding == "OMS" then
    return not (within(c, 64, 90) or c == 60 or c == 61) -- aleph, capitals, Re and Im
  elseif face.encoding == "TU" and c > 122 then -- unicode-math
    return within(c, 123, 125) or within(c, 0x2000, 0x2BFF) and not within(c, 0x2100, 0x213F)
      or c >= 0xF0000 or c == 0xAC
  elseif TEXT_ENCODINGS[face.encoding] then
    return BRACKETS[tostring(c)]
  end
  return not ((DOUBLE_STRUCK[face.family] or ALPHABETS[face.family]) and (is_latin(c) or c == 49))
end

----------------------------------------------------------------------------------- Before layout

local function char_of(n)
  return n and n.id == NOAD and n.nucleus and n.nucleus.id == CHAR and n.nucleus
end

-- What a character can be part of: a "digit", a "separator" or the "letter" of a Latin name.
local function part_of(char)
  local c, encoding = char.char, font_of(char).encoding
  if within(c, 0x660, 0x669) then return "digit" end
  if c == 0x66B or c == 0x66C or encoding == "OML" and (c == 58 or c == 59) then return "separator" end
  if not TEXT_ENCODINGS[encoding] then return nil end
  return is_digit(c) and "digit" or is_latin(c) and "letter" or (c == 44 or c == 46) and "separator"
end
local function part(n) return char_of(n) and n.subtype == ORDINARY and part_of(n.nucleus) end
local function is_bare(n) return not (n.sub or n.sup) end

-- The braces of 3{,}14 make its comma an ordinary atom.
local function unbrace_comma(n)
  local inner = n and n.id == NOAD and n.nucleus and n.nucleus.id == LIST and n.nucleus.head
  if char_of(inner) and not inner.next and part_of(inner.nucleus) == "separator" then
    local braces = n.nucleus
    n.nucleus = node.copy(inner.nucleus)
    node.free(braces)
  end
end

local function end_of_run(first)
  local kind, last = part(first), first
  if kind ~= "digit" and kind ~= "letter" then return first end
  while is_bare(last) do
    local following = last.next
    if kind == "digit" then unbrace_comma(following) end
    if kind == "digit" and part(following) == "separator" and is_bare(following) then
      following = following.next
    end
    if part(following) ~= kind or kind == "letter" and following.nucleus.fam ~= first.nucleus.fam then
      break
    end
    last = following
  end
  return last
end

local function kern(width)
  local n = node.new "kern"
  n.kern = width
  return n
end

local function group(head, model)
  local atom = node.new(NOAD)
  atom.nucleus = node.new(LIST)
  atom.nucleus.head, atom.attr, atom.nucleus.attr = head, model.attr, model.attr
  return atom
end

-- Put the atoms in a group, and their scripts outside it. It takes two groups, since TeX unpacks
-- the outer box to centre it in a fraction.
local function bind(head, first, last, unmirrored)
  local before, after = first ~= head and first.prev, last.next
  first.prev, last.next = nil, nil
  local inner = group(first, first)
  if unmirrored then node.set_attribute(inner.nucleus, UNMIRRORED, 1) end
  local atom = group(inner, first)
  atom.sub, atom.sup, last.sub, last.sup = last.sub, last.sup, nil, nil
  atom.next, atom.prev = after, before or nil
  if after then after.prev = atom end
  if before then before.next = atom end
  return before and head or atom, atom
end

local replacements, learning = {}, false
local function key_of(char) return font_of(char).shape .. char.char end
function M.learn() learning = true end

local in_name = false -- whether the list at hand is a Latin name, whose digits stay Latin
local function choose_glyph(char, alone)
  local c, digits = char.char, node.has_attribute(char, DIGITS)
  if part_of(char) == "digit" then
    if digits == 1 and is_digit(c) and not in_name then
      c = c - 48 + 0x660
    elseif digits == 0 and not is_digit(c) then
      char.fam, char.char = 0, c - 0x660 + 48
      return
    end
  elseif not alone and part_of(char) == "separator" then
    local point = c == 58 or c == 46
    if digits == 1 and point and not in_name then c = 0x66B end
  elseif alone and not is_arabic(c) and not on(char, UNMIRRORED) then
    local replacement = replacements[key_of(char)]
    if replacement then
      char.fam, char.char = replacement.fam, replacement.char
      return
    elseif on(char, RTL) and c == 59 and font_of(char).encoding == "OML" then
      c = 0x60C
    end
  end
  if not is_arabic(c) then return end
  local face = font_of(char)
  if on(char, DOTLESS) then c = without_dots(c) end
  char.char = DOUBLE_STRUCK[face.family] and in_row(ROWS.struck, c) or c
  char.fam = char.char >= 0x1EEA0 and STRUCK or face.series:find "^b" and BOLD or LETTERS
end

local FIELDS = {
  [NOAD] = { "nucleus", "sub", "sup" },
  [ACCENT] = { "nucleus", "sub", "sup" },
  [node.id "radical"] = { "nucleus", "sub", "sup", "degree" },
  [node.id "fraction"] = { "num", "denom" },
}
local STYLES = { "display", "text", "script", "scriptscript" }
local prepare

-- A ready-made box is not ours to turn. TeX may unpack it, so its children are marked too.
local function leave_alone(box)
  node.set_attribute(box, DONE, 1)
  if box.id == HLIST or box.id == VLIST then
    for child in node.traverse(box.head) do node.set_attribute(child, DONE, 1) end
  end
end

local function prepare_field(field, rtl)
  if not field then return end
  if field.id == CHAR then
    choose_glyph(field, true)
  elseif field.id == LIST then
    local was_in_name, unmirrored = in_name, on(field, UNMIRRORED)
    for n in node.traverse(unmirrored and field.head or nil) do
      in_name = in_name or part(n) == "letter"
    end
    field.head = prepare(field.head, rtl and not unmirrored)
    in_name = was_in_name
  elseif field.id == BOX and field.head then
    leave_alone(field.head)
  end
end

local function is_arabic_letter(n)
  local c = char_of(n) and n.nucleus.char
  return c and (within(c, 0x621, 0x64A) or c > 0x66C and is_arabic(c))
end

function prepare(head, rtl)
  local n, previous = head, nil
  node.slide(head) -- TeX does not keep the backward links
  while n do
    -- Or the accent would be centred over the scripts too.
    if n.id == ACCENT and not is_bare(n) then head, n = bind(head, n, n, false) end
    local last = end_of_run(n)
    if last ~= n then
      for member in node.traverse(n) do
        choose_glyph(member.nucleus, false)
        if member == last then break end
      end
      if rtl then head, n = bind(head, n, last, true) else n = last end
      prepare_field(n.sub, rtl)
      prepare_field(n.sup, rtl)
    elseif n.id == CHOICE then
      for _, style in ipairs(STYLES) do n[style] = prepare(n[style], rtl) end
    else
      for _, name in ipairs(FIELDS[n.id] or {}) do prepare_field(n[name], rtl) end
    end
    -- A little space keeps a product from being read as a word.
    if is_arabic_letter(n) and is_arabic_letter(previous) and is_bare(previous) then
      node.insert_after(head, previous, kern(font.getfont(node.family_font(LETTERS)).size // 12))
    end
    previous, n = n, n.next
  end
  return head
end

-- The switch may come inside the formula, so its last atom decides.
local function runs_right_to_left(head)
  local last = node.slide(head)
  if last == head and last.id == NOAD and last.nucleus and last.nucleus.id == LIST
    and last.nucleus.head then
    return runs_right_to_left(last.nucleus.head)
  end
  return on(last, RTL)
end

local mirrored = false
local function before_layout(head)
  if not head then return true end
  mirrored = runs_right_to_left(head)
  if learning then
    learning = false
    local from, to = char_of(head), char_of(head.next)
    if from and to and not head.next.next then
      choose_glyph(to, true)
      replacements[key_of(from)] = { fam = to.fam, char = to.char }
    end
  end
  return prepare(head, mirrored)
end

------------------------------------------------------------------------------------ After layout

local function pack(items)
  for index = 2, #items do node.insert_after(items[1], items[index - 1], items[index]) end
  return (node.hpack(items[1], 0, "additional", "TLT"))
end

local function flipped(glyph)
  local matrix = node.new("whatsit", "pdf_setmatrix")
  matrix.data = "-1 0 0 1"
  return pack { kern(glyph.width), node.new("whatsit", "pdf_save"), matrix, glyph,
    kern(-glyph.width), node.new("whatsit", "pdf_restore"), kern(0) }
end

-- From right to left, LuaTeX puts an accent beside its letter. It is a stack's first box, and
-- has no width.
local function centre_accent(stack)
  local box = stack.head
  if box and box.id == KERN then box = box.next end
  local glyph = box and box.id == HLIST and box.width == 0 and box.head
  if not glyph or glyph.id ~= GLYPH or on(glyph, DONE) then return end
  box.shift = (stack.width - glyph.width) // 2
  -- Any closer, and it would pass for the letter's own dots.
  local gap = font.getfont(glyph.font).size // 14
  node.insert_after(stack.head, box, kern(gap))
  stack.head = node.insert_before(stack.head, stack.head, kern(-gap))
end

local function turn(head, rtl, outermost)
  local n = head
  while n do
    local following = n.next
    if on(n, DONE) then -- set by an inner formula, or as text
    elseif n.id == HLIST or n.id == VLIST then
      local inside = rtl and not on(n, UNMIRRORED)
      if n.id == VLIST and n.dir == "TRT" then centre_accent(n) end
      n.dir = inside and "TRT" or "TLT"
      n.head = turn(n.head, inside)
    elseif n.id == GLYPH then
      local flip = rtl and is_symbol(fonts[n.font], n.char)
      -- A bare glyph is boxed too, or babel would reorder it as prose.
      if flip or outermost then
        local copy = node.copy(n)
        head = node.insert_before(head, n, flip and flipped(copy) or pack { copy })
        head = node.remove(head, n)
        node.free(n)
      end
    end
    n = following
  end
  return head
end

local function direction(sign)
  local n = node.new "dir"
  n.dir = sign .. (mirrored and "TRT" or "TLT")
  return n
end

local function after_layout(head)
  if not head then return true end
  node.slide(head)
  head = turn(head, mirrored, true)
  -- Pin the direction, whatever words surround the formula.
  head = node.insert_before(head, head, direction "+")
  node.insert_after(head, node.tail(head), direction "-")
  return head
end

luatexbase.add_to_callback("pre_mlist_to_hlist_filter", before_layout, "tarjam-math")
luatexbase.add_to_callback("post_mlist_to_hlist_filter", after_layout, "tarjam-math")

----------------------------------------------------------------------------------- Digits in prose

-- Digits that follow a Latin letter belong to its name. A full stop between Eastern digits would
-- pass for a zero. This runs before the fonts are applied, so characters are still as typed.
local function eastern_prose(head)
  local after_latin, digit, point = false, nil, nil
  local n = head
  while n do
    local id = n.id
    if id == MATH and n.subtype == 0 then
      n, digit, point = node.end_of_math(n) or n, nil, nil
    elseif id == GLYPH and (is_digit(n.char) or within(n.char, 0x660, 0x669)) then
      if not after_latin and on(n, PROSE) and fonts[n.font].encoding ~= "U" then
        n.char, digit = 0x660 + n.char % 16, n
        if point then point.char = 0x66B end
      end
      point = nil
    elseif id == GLYPH and digit and n.char == 46 then
      point, digit = n, nil
    elseif id == GLYPH or id == GLUE then
      after_latin, digit, point = id == GLYPH and is_latin(n.char), nil, nil
    end
    n = n.next
  end
  return true
end

luatexbase.add_to_callback("pre_shaping_filter", eastern_prose, "tarjam-math")

return M
