// Seeded text that resembles agents' work: English and Chinese prose, source code, paths and logs. Words follow
// Zipf's law, with real words at the head and made-up ones in the long tail.

const english = `the to a and of in is it that for this with not on be file test we error if can you as from so now
  but function when run an by should use are will code has all new fix which then add type value change need return
  server check data update config request build user call name one first line failed after does read path set let see
  session module import string list output input case work because before missing cache token database query index
  timeout retry login redirect deploy commit branch merge release version install package script handler route
  response header client stream event message queue worker thread memory disk network socket schema migration`;
const chinese = `的 了 是 在 我 这个 不 有 和 问题 文件 测试 需要 可以 代码 错误 我们 一个 修改 已经 现在 函数 配置 数据 运行
  使用 没有 请 检查 返回 用户 修复 添加 接口 服务 请求 失败 然后 因为 但是 如果 应该 更新 删除 数据库 登录 缓存 部署 日志
  重定向 超时 依赖 版本 分支 提交 合并 权限 参数 类型 模块 组件 页面 性能 内存 线程 队列 消息 索引 查询 迁移 环境变量`;
const tailSize = 200_000;
const syllables = "ba ce di fo gu ha je ki lo mu na pe qui ro su ta ve wi xo yu zen tor lin mar sek pol ran dex".split(
  " ",
);

function madeUpWord(rank) {
  let word = "";
  for (let rest = rank + syllables.length; rest > 0; rest = Math.floor(rest / syllables.length)) {
    word += syllables[rest % syllables.length];
  }
  return word;
}

/** Of 3,000 characters, some far more used than others. */
const character = (seed) => String.fromCharCode(0x4e00 + 6 * Math.floor(3000 * ((seed * 0.6180339887) % 1) ** 2));
const madeUpChinese = (rank) => character(rank) + character(rank * 7.3 + 1) + (rank % 4 ? "" : character(rank * 3.1));

const withTail = (head, madeUp) => [
  ...head.split(/\s+/),
  ...Array.from({ length: tailSize }, (_, rank) => madeUp(rank)),
];
/** Both are in order of frequency. */
export const englishWords = withTail(english, madeUpWord);
export const chineseWords = withTail(chinese, madeUpChinese);

export function corpus(seed) {
  let state = seed;
  function random() {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  }
  const below = (limit) => Math.floor(random() * limit);
  const times = (count, make) => Array.from({ length: count }, make);
  const pick = (words) => words[Math.floor(2 * (words.length / 2) ** random()) - 2];
  const word = () => pick(englishWords);
  const capital = (text) => text[0].toUpperCase() + text.slice(1);
  const name = () => (random() < 0.6 ? word() + capital(word()) : `${word()}_${word()}`);
  const path = () => `src/${word()}/${word()}-${word()}.${["ts", "py", "go", "rs"][below(4)]}`;
  const sentence = (isChinese) =>
    isChinese
      ? `${times(4 + below(10), () => (random() < 0.1 ? name() : pick(chineseWords))).join("")}。`
      : `${capital(times(5 + below(12), () => (random() < 0.05 ? name() : word())).join(" "))}. `;
  const lines = [
    () => `  const ${name()} = await ${name()}(${word()}, { ${word()}: ${below(100)} });`,
    () => `  if (!${word()}.${name()}) throw new Error("${word()} ${word()} ${word()}");`,
    () => `import { ${name()} } from "./${path()}";`,
    () => `${path()}:${below(400)}: ${word()} ${word()} ${word()}`,
    () => `[${below(24)}:${below(60)}] INFO ${word()} ${word()} id=${state.toString(16)} in ${below(900)}ms`,
  ];
  return {
    random,
    below,
    path,
    prose: (sentences, isChinese) => times(sentences, () => sentence(isChinese)).join(""),
    code: (count) => times(count, () => lines[below(lines.length)]()).join("\n"),
  };
}
