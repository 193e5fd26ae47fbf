// Facts of a software project, each with messages that should recall it. A model wrote and labelled them.
const table = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => line.split(" | "))
    .map(([fact, ...messages]) => ({ fact, messages }));

export const englishFacts = table(`
The staging database listens on port 5433. | Which port does the staging database use? | Connect to the staging database and list its tables
Remember that our deploy codeword is tangerine-falcon. | What is the deploy codeword? | Do you remember the codeword I gave you?
We use pnpm here, never npm or yarn. | Should I install this with npm or pnpm? | Add lodash with yarn
The Zanzibar service must never call the billing API directly. | Please extend Zanzibar so that it can show customers their open invoices | How does Zanzibar get billing data?
My name is Oksana and I prefer tabs over spaces. | Do I prefer tabs or spaces? | What is my name?
Releases go out on Tuesdays, after Priyanka has signed off. | When do releases go out? | Who has to sign off a release?
The flaky checkout test was caused by a race in CartStore.flush. | The checkout test is flaky again | What was wrong with CartStore?
All timestamps in the events table are stored in UTC. | What time zone are the event timestamps in? | Write a report from the events table, with timestamps in local time
We chose RabbitMQ over Kafka because nobody wanted to run ZooKeeper. | Why did we not pick Kafka? | Remind me why we chose RabbitMQ
The rate limit of the geocoding provider is 50 requests a second. | How fast may we call the geocoding provider? | What is the geocoding rate limit?
Invoices are rounded half to even, as the auditors demand. | How should invoices be rounded? | Fix the rounding of the invoice totals
The mobile app still supports Android 9, so avoid newer APIs. | Which Android versions do we support? | Can I use this API in the mobile app?
My favourite colour is ultramarine. | What is my favourite colour? | Use my favourite colour for the header
Backups are written to the bucket acme-cold-archive every night at two. | Where do the backups go? | Restore last night's backup from the bucket
Feature flags live in config/flags.toml and are read only at startup. | Where are the feature flags defined? | I changed flags.toml but nothing happens`);

export const chineseFacts = table(`
测试环境的数据库端口是5433。 | 测试环境数据库用哪个端口？ | 连接测试环境的数据库，看看有哪些表
记住，我们的部署口令是橘色猎鹰。 | 部署口令是什么？ | 你还记得口令吗
这个项目统一用pnpm，不要用npm。 | 安装依赖应该用npm还是pnpm | 用npm装一下lodash
每周二发版，发版前需要王晓燕审批。 | 我们什么时候发版？ | 发版要找谁审批
登录后重定向失败是因为redis里的会话过期了。 | 登录之后重定向又失败了 | 上次重定向的问题是什么原因
发票金额必须按银行家舍入法处理。 | 发票金额怎么舍入？ | 修一下发票的舍入问题
我对花生过敏，订餐的时候要注意。 | 我对什么过敏？ | 帮我订餐，有什么要注意的
备份每天凌晨两点写到冷存储桶里。 | 备份存在哪里？ | 备份是几点做的
玄武网关的超时时间设成了八秒。 | 玄武网关的超时是多少 | 给玄武网关加一个重试
我家的猫叫团子，今年三岁。 | 我的猫叫什么名字？ | 团子今年几岁了`);
