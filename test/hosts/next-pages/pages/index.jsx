export const getStaticProps = ({ locale }) => ({ props: { locale } })

export default function Page({ locale }) {
  return <h1>{`Home ${locale}`}</h1>
}
