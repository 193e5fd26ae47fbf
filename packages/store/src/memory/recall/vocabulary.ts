// What recall knows of English and Chinese. Other languages are matched word for word.
const setOf = (words: string) => new Set(words.trim().split(/\s+/));

/** Words that say nothing of a subject. The single letters and stumps are what apostrophes leave. */
export const englishStopWords = setOf(`
  a about above after again against all also am an and any are aren as at be because been before being below between
  both but by can cannot could couldn d did didn do does doesn doing don down during each either else etc ever few for
  from further had hadn has hasn have haven having he her here hers herself him himself his how however i if in into is
  isn it its itself just let ll m many me might mine more most much must my myself neither no nor not now of off oh ok
  okay on once only onto or other our ours ourselves out over own per please re really s same shall she should shouldn
  so some such t than that the their theirs them themselves then there these they this those though through thus to too
  under until up upon us ve very via was wasn we were weren what whatever when where whether which while who whom whose
  why will with within would wouldn yeah yes yet you your yours yourself yourselves`);

export const chineseStopWords = setOf(`
  的 地 得 了 着 过 吗 呢 吧 啊 呀 哦 嗯 嘛 么 是 在 有 和 与 及 或 也 都 就 还 又 再 才 很 太 更 最 不 没 别 把 被 给 对
  从 向 到 为 以 于 之 而 但 且 让 请 帮 会 能 要 想 该 个 些 这 那 哪 谁 啥 几 我 你 您 他 她 它 咱 们 上 下 里 中 来 去
  一 用 做 说 看 叫 多 少 好 等 我们 你们 他们 她们 它们 咱们 这个 那个 哪个 这些 那些 哪些 这里 那里 哪里 哪儿 这样 那样
  这么 那么 什么 怎么 怎样 怎么样 如何 为什么 为何 多少 是否 是不是 有没有 能不能 可以 可能 能否 应该 需要 已经 还是 或者
  但是 不过 因为 所以 如果 然后 而且 以及 关于 对于 一个 一些 一下 一点 没有 不是 就是 还有 现在 时候 请问 帮忙 麻烦 自己
  這 們 個 嗎 麼 沒 對 從 為 會 請 幫 給 還 過 裡 誰 這個 那個 哪個 我們 你們 他們 什麼 怎麼 為什麼 沒有 應該 已經 還是`);

/** Words that a request to an agent may have whatever its subject. */
export const everydayWords = setOf(`
  add ask back bad best better big bug call change check code come create day earlier error explain file find first fix
  function get give go good great happen hello help hey hi idea issue keep kind know last like little long look lot make
  mean mention need never new next one problem project put question recall remember remind right run say see set show
  something start still sure take talk tell test thank thing think three time today try two type use want way well work
  write wrong
  问题 文件 代码 函数 测试 修改 添加 使用 运行 检查 错误 知道 记得 记住 告诉 看看 觉得 今天 之前 之后 以前 上次 继续 开始
  意思 内容 东西 事情 方法 结果 项目 解释 处理 注意 谢谢 你好 时间 原因 主要`);

/** The forms that a stemmer cannot bring together. Each line of forms begins with the plain one. */
const irregular = `
  begin began begun, break broke broken, bring brought, build built, buy bought, catch caught, child children,
  choose chose chosen, come came, draw drew drawn, drink drank drunk, drive drove driven, eat ate eaten,
  fall fell fallen, feed fed, feel felt, fight fought, find found, fly flew flown, foot feet, forget forgot forgotten,
  freeze froze frozen, get got gotten, give gave given, go went gone goes, grow grew grown, hang hung, hear heard,
  hide hid hidden, hold held, index indices, keep kept, know knew known, lead led, learn learnt, lend lent, lose lost,
  make made, man men, mean meant, meet met, mouse mice, pay paid, person people, ride rode ridden, run ran, say said,
  see saw seen, seek sought, sell sold, send sent, shoot shot, show shown, sing sang sung, sit sat, sleep slept,
  speak spoke spoken, spend spent, stand stood, steal stole stolen, stick stuck, swim swam swum, take took taken,
  teach taught, tell told, think thought, throw threw thrown, understand understood, wake woke woken, wear wore worn,
  win won, woman women, write wrote written`;

export const plainForms = new Map(
  irregular.split(",").flatMap((line) => {
    const [plain = "", ...forms] = line.trim().split(" ");
    return forms.map((form) => [form, plain] as const);
  }),
);
