import type * as t from '@babel/types';
import { FOUND } from '../../../text/debt-findings';
import { functionsOf, sourceOf } from '../code/module';
import { nameOf, nodesIn } from '../code/syntax';
import type { Analysis, Finding } from './finding';

const LIMIT = 10;
const BRANCHES = /^(?:(?:If|For|ForIn|ForOf|While|DoWhile)Statement|CatchClause|ConditionalExpression)$/;

function branches(node: t.Node): boolean {
  if (node.type === 'LogicalExpression') return node.operator !== '??';
  return node.type === 'SwitchCase' ? Boolean(node.test) : BRANCHES.test(node.type);
}

/** A function inside another is scored by itself. */
export function findComplexity({ modules }: Analysis): Finding[] {
  return modules.flatMap(functionsOf).flatMap((fn): Finding[] => {
    const complexity = 1 + nodesIn(fn).filter(branches).length;
    if (complexity <= LIMIT) return [];
    const detail = FOUND.complex(nameOf(fn), complexity, LIMIT);
    // A method starts at its first decorator.
    const node = 'key' in fn ? fn.key : fn;
    return [
      {
        rule: 'high-complexity',
        level: 'warn',
        node,
        subject: '',
        code: sourceOf(fn.body),
        detail,
        excess: complexity - LIMIT,
      },
    ];
  });
}
