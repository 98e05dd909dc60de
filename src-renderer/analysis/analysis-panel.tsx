import { Sigma } from 'lucide-react';
import type { ComponentType } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { Button } from '../shell/controls/button';
import { Choice } from '../shell/controls/choice';
import { EmptyState } from '../shell/controls/feedback';
import { selectResults, useContent, type ResultContent } from '../stores/content';
import { hasResults, useResults } from '../stores/results';
import { useView } from '../stores/view';
import { CompareTab } from './compare-tab';
import { ExampleReference } from './example-reference';
import { ExtremesTab } from './extremes-tab';
import { PathTab } from './path-tab';
import { PointTab } from './point-tab';
import { useShownField, type FieldTabProps } from './shown-field';
import { useAnalysis, type AnalysisTab } from './store';
import { subjectOf } from './subject';
import { TotalsTab } from './totals-tab';
import './analysis.css';

const TABS: { id: AnalysisTab; title: string; Body: ComponentType<FieldTabProps> }[] = [
  { id: 'totals', title: 'Totals', Body: TotalsTab },
  { id: 'extremes', title: 'Extremes', Body: ExtremesTab },
  { id: 'path', title: 'Path', Body: PathTab },
  { id: 'point', title: 'Point', Body: PointTab },
  { id: 'compare', title: 'Compare', Body: CompareTab },
];

function NoSubject() {
  const canShow = useResults(hasResults);
  const isModelShown = useView((view) => view.mode === 'model');
  return (
    <EmptyState
      icon={Sigma}
      title="No results on show"
      hint="Totals, extremes, paths and histories are read from the run or live session in the view."
    >
      {canShow && isModelShown && (
        <Button onPress={() => useView.setState({ mode: 'results' })}>Show the results</Button>
      )}
    </EmptyState>
  );
}

function Analyses({ content }: { content: ResultContent }) {
  const { tab, piece } = useAnalysis();
  // A run may have grown while an earlier step stays on show.
  useResults((state) => state.revision);
  const subject = subjectOf(content, piece);
  const field = useShownField(subject);
  if (!field) return <EmptyState icon={Sigma} title="This result holds no variables" />;
  return (
    <Tabs
      className="analysis"
      orientation="vertical"
      selectedKey={tab}
      onSelectionChange={(id) => useAnalysis.setState({ tab: id as AnalysisTab })}
    >
      {content.pieces.length > 1 && (
        <div className="panel-tools">
          <Choice
            label="Mesh to analyse"
            value={content.pieces.indexOf(subject.piece)}
            options={content.pieces.map(({ modelPart }, id) => ({ id, label: modelPart ?? '' }))}
            onChange={(id) => useAnalysis.setState({ piece: id, part: null, quantity: null })}
          />
        </div>
      )}
      <TabList className="analysis-tabs" aria-label="Analyses">
        {TABS.map(({ id, title }) => (
          <Tab key={id} id={id}>
            {title}
          </Tab>
        ))}
      </TabList>
      {TABS.map(({ id, Body }) => (
        <TabPanel key={id} id={id} className="column analysis-body">
          <Body subject={subject} field={field} />
          {(id === 'totals' || id === 'point') && <ExampleReference />}
        </TabPanel>
      ))}
    </Tabs>
  );
}

export function AnalysisPanel() {
  const content = useContent(selectResults);
  return content ? <Analyses content={content} /> : <NoSubject />;
}
