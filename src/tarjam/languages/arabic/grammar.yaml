# Closed classes. Each form is followed by its attributes, and forms of one lemma can replace one another.
pro_forms:
  - {الذي: masculine, التي: feminine, اللذان: masculine dual nominative, اللذين: masculine dual oblique,
     اللتان: feminine dual nominative, اللتين: feminine dual oblique, الذين: masculine plural}
  - {هذا: masculine, هذه: feminine, هذان: masculine dual nominative, هذين: masculine dual oblique,
     هاتان: feminine dual nominative, هاتين: feminine dual oblique, هؤلاء: masculine plural}
  - {ذلك: masculine, تلك: feminine}
  - {هو: masculine, هي: feminine, هما: dual, هم: masculine plural}
  - {كان: masculine, كانت: feminine, كانا: masculine dual, كانتا: feminine dual, كانوا: masculine plural}
  - {يكون: masculine, تكون: feminine, يكونا: masculine dual, تكونا: feminine dual}
  - {يكن: masculine, تكن: feminine}
  - {ليكن: masculine, لتكن: feminine}
  - {ليس: masculine, ليست: feminine, ليسا: masculine dual, ليستا: feminine dual, ليسوا: masculine plural}
  - {يوجد: masculine, توجد: feminine}
  - {يزال: masculine, تزال: feminine}
  - {له: masculine, لها: feminine, لهما: dual, لهم: masculine plural}
  - {به: masculine, بها: feminine, بهما: dual}
  - {فيه: masculine, فيها: feminine, فيهما: dual}
  - {منه: masculine, منها: feminine, منهما: dual, منهم: masculine plural}
  - {عنه: masculine, عنها: feminine}
  - {عليه: masculine, عليها: feminine}
  - {إليه: masculine, إليها: feminine}
  - {أنه: masculine, أنها: feminine, أنهما: dual}
  - {إنه: masculine, إنها: feminine, إنهما: dual}
  - {لديه: masculine, لديها: feminine}
  - {أحد: masculine, إحدى: feminine}
  - {كلا: masculine, كلتا: feminine}
  - {ذو: masculine nominative, ذا: masculine accusative, ذي: masculine oblique, ذات: feminine}
  # From three to ten, a numeral has the other gender than its noun's singular.
  - {ثلاثة: masculine, ثلاث: feminine, الثلاثة: masculine definite, الثلاث: feminine definite}
  - {أربعة: masculine, أربع: feminine, الأربعة: masculine definite, الأربع: feminine definite}
  - {خمسة: masculine, خمس: feminine, الخمسة: masculine definite, الخمس: feminine definite}
  - {ستة: masculine, ست: feminine, الستة: masculine definite, الست: feminine definite}
  - {سبعة: masculine, سبع: feminine, السبعة: masculine definite, السبع: feminine definite}
  - {ثمانية: masculine, ثماني: feminine, الثمانية: masculine definite, الثماني: feminine definite}
  - {تسعة: masculine, تسع: feminine, التسعة: masculine definite, التسع: feminine definite}
  - {عشرة: masculine, عشر: feminine, العشرة: masculine definite, العشر: feminine definite}
  - {اثنان: masculine nominative, اثنين: masculine oblique, اثنتان: feminine nominative, اثنتين: feminine oblique}
suffixes: {+ه: masculine, +ها: feminine, +هما: dual, +هم: masculine plural}
prepositions: [في, على, إلى, من, عن, مع, ب+, ل+]

# Words that look like nouns or adjectives, and are none.
uninflected: [
  غير, كل, جميع, بعض, أي, نفس, عدم, دون, بدون, عدة, مثل, حيث, بحيث, عند, بعد, قبل, بين, خلال, حول, فوق, تحت, ضمن,
  أن, إن, أو, لا, لم, لن, ما, قد, إذا, إلا, حتى, ثم, كما, لكن, لأن, هنا, هناك, الآن, فقط, أيضا, جدا, شبه, لدينا, لدى,
  يمكن, يمكننا, يمكنك, يجب, ينبغي, يتم, تم, يجوز, يكفي, التالي, الأقل, الأكثر, التوالي, بالتالي, بالنسبة, بالضبط, كم, كيف,
]

# Adjectives whose feminine is not made with ة. An empty one is the same in both genders.
adjectives: {
  أول: أولى, آخر: أخرى, أكبر: كبرى, أصغر: صغرى, أعظم: عظمى, أدنى: دنيا, أقصى: قصوى, أمثل: مثلى, أيمن: يمنى, أيسر: يسرى,
  أوسط: وسطى, أحمر: حمراء, أزرق: زرقاء, أخضر: خضراء, أصفر: صفراء, أبيض: بيضاء, أسود: سوداء, أملس: ملساء, أجوف: جوفاء,
}
# These adjectives drop their last ي when they are masculine and indefinite.
defective: [منته, متناه, متساو, مساو, كاف, خال, ثان, عال, باق, متبق, متتال, متواز, مواز, آت, متسام, جار, واف]

# After these, a counted noun is a subject: يوجد ملفان.
before_subjects: [هناك, هنالك, يوجد, توجد, لديك, لديه, لديها, لدينا, بقي, بقيت, يبقى, اختير, اختيرت, تبقى, يتبقى, فشل, وجد, و, أو]
