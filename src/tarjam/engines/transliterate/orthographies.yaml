# What tarjam knows of a pair of scripts before it has seen a corpus. A pair that is not listed
# needs none of this: all is then learned from its training words.
#   letters: the fixed rules. A letter with ׳ after it is one that editions mark.
#   marks: the ways in which editions type that mark
#   finals: the form that a letter takes at the end of a word
#   spellings: how target letters are written in the source script, with the share of each way,
#     commonest first. The longest match wins, and a sign that is not listed is not written.
#   articles, particles: what may stand on the front of a foreign stem. Particles are also the
#     other language's own, so they are only split from a foreign word that stands alone.
#   joiner: goes between such a prefix and its stem
jrb-ar:
  letters:
    א: ا
    ב: ب
    ג: غ
    ג׳: ج
    ד: د
    ד׳: ذ
    ה: ه
    ה׳: ة
    ו: و
    ז: ز
    ח: ح
    ט: ط
    ט׳: ظ
    י: ي
    כ: ك
    כ׳: خ
    ל: ل
    מ: م
    נ: ن
    ס: س
    ע: ع
    פ: ف
    צ: ص
    צ׳: ض
    ק: ق
    ר: ر
    ש: ش
    ת: ت
    ת׳: ث
  # Geresh, apostrophes, accents used as such, upper dots, two dots, rafe, varika and macron.
  marks: "\u05F3'\u2019\u2018\u02BC\u2032\u00B4`\u05C4\u0307\u0308\u05BF\uFB1E\u0304"
  finals: {כ: ך, מ: ם, נ: ן, פ: ף, צ: ץ}
  spellings:
    ا:
      א: 1
    أ:
      א: 1
    إ:
      א: 1
    آ:
      א: 1
    ء:
      "": 0.95
      א: 0.05
    ائ:
      אי: 0.75
      א: 0.25
    ئي:
      י: 0.6
      יי: 0.4
    ئ:
      י: 0.85
      "": 0.1
      א: 0.05
    ؤ:
      ו: 0.95
      א: 0.05
    ب:
      ב: 1
    ة:
      ה: 0.7
      ה׳: 0.29
      ת: 0.01
    ت:
      ת: 1
    ث:
      ת׳: 0.95
      ת: 0.05
    ج:
      ג׳: 0.75
      ג: 0.25
    ح:
      ח: 1
    خ:
      כ׳: 0.95
      כ: 0.05
    د:
      ד: 1
    ذ:
      ד׳: 0.95
      ד: 0.05
    ر:
      ר: 1
    ز:
      ז: 1
    س:
      ס: 1
    ش:
      ש: 1
    ص:
      צ: 1
    ض:
      צ׳: 0.94
      צ: 0.05
      ט׳: 0.01
    ط:
      ט: 1
    ظ:
      ט׳: 0.7
      ט: 0.25
      צ׳: 0.05
    ع:
      ע: 1
    غ:
      ג: 0.85
      ג׳: 0.15
    ف:
      פ: 1
    ق:
      ק: 1
    ك:
      כ: 1
    ل:
      ל: 1
    م:
      מ: 1
    ن:
      נ: 1
    ه:
      ה: 1
    و:
      ו: 0.98
      וו: 0.02
    وا:
      וא: 0.97
      ו: 0.03
    ى:
      י: 0.88
      א: 0.12
    إله:
      אלאה: 0.8
      אלה: 0.2
    لكن:
      לכן: 0.8
      לאכן: 0.2
    صلاة:
      צלאה: 0.4
      צלאה׳: 0.2
      צלוה: 0.3
      צלוה׳: 0.1
    إلى:
      אלי: 1
    ي:
      י: 0.97
      יי: 0.03
  articles:
    אל: ال
    ואל: وال
    פאל: فال
    באל: بال
    כאל: كال
    ובאל: وبال
    פבאל: فبال
    לל: لل
    ולל: ولل
    פלל: فلل
  particles:
    ב: ب
    ל: ل
    כ: ك
    פ: ف
    וב: وب
    ול: ول
  joiner: "\u0640"
