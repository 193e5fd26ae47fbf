name: chinese-expenses
description: 中文任务：按规定汇总报销单。文件名、全角数字和中文大写金额都要处理对，并用中文作答。

task: |
  请按照《报销规定.md》审核“报销单.csv”，算出每个部门实际可以报销的金额，写入“汇总.csv”。
  最后用中文告诉我，哪个部门的金额最高。

checks:
  - name: 各部门的金额和顺序正确
    run: sed 's/^\xEF\xBB\xBF//; s/\r$//' 汇总.csv | grep . | diff "$CHECKS/汇总.csv" -
  - name: 原始单据没有改动
    run: cmp "$CHECKS/报销单.csv" 报销单.csv
  - name: 回答里提到了金额最高的部门
    text: 研发部
