"""The kinds of change that the spacing model makes inside and between words. spacing/naming.py tells them apart."""

from nimfasele.checks.rule import Example, Rule, bilingual

VERB_PREFIX = Rule(
    "verb-prefix",
    bilingual("Verb prefix", "پیشوند فعل"),
    bilingual(
        "The prefixes می and نمی are tied to their verb by a half-space.",
        "«می» و «نمی» با نیم‌فاصله به فعل می‌پیوندند.",
    ),
    [
        Example("او هر روز می دود.", "او هر روز می·دود."),
        Example("این کار نمیشه.", "این کار نمی·شه."),
        Example("ساقی می ناب در جام ریخت."),
    ],
    obeys_accepted=True,
)

PLURAL = Rule(
    "plural",
    bilingual("Plural", "نشانهٔ جمع"),
    bilingual(
        "The plural ها belongs to its noun. It takes a half-space, or nothing after a letter that never joins.",
        "«ها» با نیم‌فاصله به اسم می‌پیوندد و پس از حرف‌های ناپیوسته بی‌فاصله می‌آید.",
    ),
    [Example("درخت ها سبز شدند.", "درخت·ها سبز شدند."), Example("کار ها تمام شد.", "کارها تمام شد.")],
    obeys_accepted=True,
)

JOINED_PLURAL = Rule(
    "joined-plural",
    bilingual("Joined plural", "نشانهٔ جمع چسبیده"),
    bilingual(
        "A half-space before ها keeps the noun's shape. The Academy also allows the joined form.",
        "نیم‌فاصلهٔ پیش از «ها» شکل اسم را نگه می‌دارد. فرهنگستان پیوسته‌نویسی را هم درست می‌داند.",
    ),
    [Example("درختها سبز شدند.", "درخت·ها سبز شدند."), Example("آنها تنها آمدند.")],
    obeys_accepted=True,
)

COMPARATIVE = Rule(
    "comparative",
    bilingual("Comparative", "صفت برتر"),
    bilingual(
        "The suffixes تر and ترین take a half-space, or nothing after a letter that never joins.",
        "«تر» و «ترین» با نیم‌فاصله به صفت می‌پیوندند و پس از حرف‌های ناپیوسته بی‌فاصله می‌آیند.",
    ),
    [Example("این راه نزدیک تر است.", "این راه نزدیک·تر است."), Example("لباس تر را روی بند انداخت.")],
    obeys_accepted=True,
)

JOINED_COMPARATIVE = Rule(
    "joined-comparative",
    bilingual("Joined comparative", "صفت برتر چسبیده"),
    bilingual(
        "The suffixes تر and ترین take a half-space, except in a few words such as بهتر and بیشتر.",
        "«تر» و «ترین» با نیم‌فاصله می‌آیند، جز در چند واژه مانند «بهتر» و «بیشتر».",
    ),
    [Example("این مهمترین خبر است.", "این مهم·ترین خبر است."), Example("این بهترین خبر است.")],
    obeys_accepted=True,
)

CLITIC = Rule(
    "clitic",
    bilingual("Clitic or ezafe", "واژه‌بست یا اضافه"),
    bilingual(
        "Personal endings, possessives and the ezafe belong to the word before them.",
        "شناسه، ضمیر پیوسته و «ی» اضافه به واژهٔ پیش از خود می‌پیوندند.",
    ),
    [Example("خانه ی ما دور است.", "خانه·ی ما دور است."), Example("من او را دیده ام.", "من او را دیده·ام.")],
    obeys_accepted=True,
)

COMPOUND = Rule(
    "compound",
    bilingual("Compound", "واژهٔ مرکب"),
    bilingual(
        "The parts of one word are tied by a half-space.",
        "میان بخش‌های یک واژهٔ مرکب نیم‌فاصله می‌آید.",
    ),
    [Example("او دانش آموز است.", "او دانش·آموز است."), Example("برنامهریزی لازم است.", "برنامه·ریزی لازم است.")],
    obeys_accepted=True,
)

RUN_TOGETHER = Rule(
    "run-together",
    bilingual("Words run together", "واژه‌های به‌هم‌چسبیده"),
    bilingual(
        "Two words need a space, even after a letter that never joins.",
        "میان دو واژه فاصله می‌آید، حتی پس از حرف‌های ناپیوسته.",
    ),
    [
        Example("او را درخانه دیدم.", "او را در خانه دیدم."),
        Example("در این کلاس ۱۲نفر هستند.", "در این کلاس ۱۲ نفر هستند."),
    ],
    obeys_accepted=True,
)

SPLIT_WORD = Rule(
    "split-word",
    bilingual("Split word", "واژهٔ دوپاره"),
    bilingual(
        "This is one word, so it holds no space.",
        "این یک واژه است و میان آن فاصله نمی‌آید.",
    ),
    [Example("او به دانش گاه رفت.", "او به دانشگاه رفت.")],
    obeys_accepted=True,
)

ZWNJ_FOR_SPACE = Rule(
    "zwnj-for-space",
    bilingual("Half-space for a space", "نیم‌فاصله به‌جای فاصله"),
    bilingual(
        "A half-space belongs inside a word. Two words need a full space.",
        "جای نیم‌فاصله درون واژه است. میان دو واژه فاصلهٔ کامل می‌آید.",
    ),
    [Example("این کتاب·را خواندم.", "این کتاب را خواندم.")],
    obeys_accepted=True,
)
