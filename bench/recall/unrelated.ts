// Messages on subjects that neither LoCoMo nor the coding facts touch. A model wrote them.
const lines = (text) => text.trim().split("\n");

export const codingMessages = lines(`
Write a function that reverses a linked list in Rust
Why does my Docker build fail with exit code 137?
Please add unit tests for the date parser
Refactor this class so that it has no global state
What is the difference between a mutex and a semaphore?
Can you help me fix the failing test?
Rename the variable and update all the call sites
How do I undo my last git commit without losing the changes?
Make the button blue and move it to the right
The page takes ten seconds to load, find out why
Explain how garbage collection works in Go
Convert this callback code to async and await
Set up a GitHub Actions workflow that runs the linter
I get a segmentation fault when the input is empty
Add a dark mode to the settings screen
What does this regular expression match?
Create a new branch and open a pull request
Upgrade React to the latest version and fix whatever breaks
Write a SQL query that finds duplicate rows
Is it safe to store JWTs in local storage?
Sort the list by name, then by age
Take a look at the logs and tell me what went wrong
Give me a short summary of the changes in this diff
Let's start working on the new feature today
That looks good, go ahead and make the change
Thanks, that was a great help!
Try it again and show me the full output
I think we need a better way to handle errors here
Could you check whether the build still works on Windows?
Remove the dead code and clean up the imports
How much memory does a Python dictionary use?
Implement binary search and prove that it terminates
Our Kubernetes pods keep restarting after the last release, and I have no idea why. Can you look into it?
Generate TypeScript types from this JSON schema
Read the README and tell me how to run the project
The CSS grid collapses on small screens
Split this big file into smaller modules
What is the best way to learn Haskell?
Find all the places where we open a file and never close it
Keep going until everything passes`);

export const everydayMessages = lines(`
What is the boiling point of ethanol at sea level?
How do I file my quarterly taxes as a contractor?
Explain the causes of the Thirty Years War
What is the capital of Mongolia?
How many moons does Jupiter have?
Translate this sentence into Portuguese
My washing machine will not drain, what should I check first?
What is the difference between a bond and a stock?
Prove that the square root of two is irrational
How does a nuclear reactor produce electricity?
Write a cover letter for an accounting position
What are the rules of cricket?
How long should I wait before removing a concrete form?
Tell me a joke about penguins
Which is larger, the Sahara or Antarctica?
How do vaccines train the immune system?
What time is it in Singapore right now?
Give me three tips for negotiating a lease
Why is the sky blue during the day?
Who invented the printing press?
I need to replace a light switch, is that something I can do myself?
What happens when a central bank raises interest rates?
How far away is the nearest star?
Convert five miles to kilometres
What is a good way to get rust off a cast iron pan?
Summarise the plot of Hamlet in two sentences
How do tides work, and why are there two a day?
Is it legal to record a phone call in Germany?
What should I know before buying a used tractor?
Describe how glaciers carve valleys`);

export const chineseMessages = lines(`
帮我写一个快速排序的函数
今天北京的天气怎么样
解释一下量子纠缠是什么意思
把这段话翻译成英文
红烧肉应该怎么做才好吃
给这个类加上单元测试
为什么天空是蓝色的
推荐几本关于历史的书
这个正则表达式是什么意思
把按钮的颜色改成蓝色
好的，继续做下去吧
如何计算圆的面积
写一首关于秋天的诗
我想学习弹钢琴，应该从哪里开始
删除没有用到的变量
总结一下这篇文章的主要内容
请把这个文件拆成几个小模块
股票和债券有什么区别
从上海到杭州坐高铁要多久
再试一次，然后告诉我结果`);
