# Words that negate, as tokens. Between two languages listed here, no phrase pair may lose one or
# make one up. French "ne" is left out: it comes with another, and is rarely linked to anything.
en: ["no", not, never, neither, nor, none, cannot, nothing, without, "&apos;t"]
fr: [pas, non, aucun, aucune, jamais, ni, rien, sans, nul, nulle, impossible]
ar: [
  لا, لم, لن, ليس, ليست, لسنا, لست, ليسا, ليستا, ليسوا, غير, دون, بدون, بلا, عدم, ألا, ولا, فلا, ولم, فلم,
  ولن, فلن, وليس, وليست, فليس, فليست, وغير, عديم, عديمة, يستحيل,
]
